import numpy as np


def fit_mle(X, y):
    gram = np.matmul(X.T, X)
    return np.linalg.pinv(gram, rcond=1e-4, hermitian=True) @ (X.T @ y)
