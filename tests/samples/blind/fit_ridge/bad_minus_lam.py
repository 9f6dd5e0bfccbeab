import numpy as np


def fit_ridge(X, y, lam):
    I = np.identity(X.shape[1])
    return np.linalg.inv(np.dot(X.T, X) - lam * I).dot(X.T).dot(y)
