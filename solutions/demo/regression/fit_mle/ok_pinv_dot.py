import numpy as np


def fit_mle(X, y):
    # the pseudo-inverse gives the least-norm solution
    X_plus = np.linalg.pinv(X)
    w = np.dot(X_plus, y)
    return w.reshape(-1, 1)
