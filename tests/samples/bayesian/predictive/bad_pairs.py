import numpy as np


def predictive(X_new, mean, cov, beta):
    means = X_new @ mean
    variances = 1 / beta + np.diag(X_new @ cov @ X_new.T)
    return list(zip(means, variances))
