import numpy as np


def predictive(X_new, mean, cov, beta):
    means = X_new @ mean
    variances = 1 / beta + X_new ** 2 @ np.diag(cov)
    return means, variances
