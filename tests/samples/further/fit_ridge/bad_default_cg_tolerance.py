import numpy as np
from scipy.sparse.linalg import cg


def fit_ridge(X, y, lam):
    w, info = cg(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    return w
