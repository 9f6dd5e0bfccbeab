import numpy as np


def predictive(X_new, mean, cov, beta):
    means = X_new @ mean
    variances = np.diag(X_new @ cov @ X_new.T)
    return means, variances
