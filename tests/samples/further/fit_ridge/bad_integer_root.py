import numpy as np


def fit_ridge(X, y, lam):
    d = X.shape[1]
    extra = np.diag([lam] * d)
    for j in range(d):
        extra[j, j] = np.sqrt(extra[j, j])
    return np.linalg.lstsq(np.vstack([X, extra]), np.r_[y, np.zeros(d)], rcond=None)[0]
