import numpy as np


def fit_mle(X, y):
    design = np.c_[np.ones(len(X)), X]
    theta = np.linalg.pinv(design) @ y
    return theta[1:]
