import numpy as np


def predictive(X_new, mean, cov, beta):
    return X_new @ mean, 1 / beta + np.sum(X_new @ cov * X_new, axis=1)
