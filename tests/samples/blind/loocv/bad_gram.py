import numpy as np


def loocv(X, y, lam):
    H = X.dot(np.linalg.inv(X.T.dot(X) + lam)).dot(X.T)
    loo = (y - H.dot(y)) / (1 - H.diagonal())
    return (loo ** 2).mean()
