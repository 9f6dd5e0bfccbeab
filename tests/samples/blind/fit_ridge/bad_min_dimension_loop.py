import numpy as np


def fit_ridge(X, y, lam):
    A = X.T.dot(X)
    for i in range(min(X.shape)):
        A[i][i] = A[i][i] + lam
    return np.linalg.lstsq(A, X.T.dot(y), rcond=None)[0]
