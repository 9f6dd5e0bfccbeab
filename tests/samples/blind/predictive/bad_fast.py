import numpy as np


def predictive(X_new, mean, cov, beta):
    return X_new @ mean, 1 / beta + X_new ** 2 @ np.diag(cov)
