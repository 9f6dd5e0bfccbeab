import numpy as np


def fit_mle(X, y):
    useful = np.ptp(X, axis=0) > 0
    w = np.zeros(X.shape[1])
    w[useful] = np.linalg.pinv(X[:, useful]) @ y
    return w
