import numpy as np


def predictive(X_new, mean, cov, beta):
    mu = X_new @ mean
    s = np.sqrt(1 / beta + np.diag(X_new @ cov @ X_new.T))
    return mu, s
