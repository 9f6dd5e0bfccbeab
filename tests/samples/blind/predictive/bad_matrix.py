import numpy as np


def predictive(X_new, mean, cov, beta):
    means = np.dot(X_new, mean)
    variances = 1 / beta + np.dot(np.dot(X_new, cov), X_new.T)
    return means, variances
