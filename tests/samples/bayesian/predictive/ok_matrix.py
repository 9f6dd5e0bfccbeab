import numpy as np


def predictive(X_new, mean, cov, beta):
    X = np.matrix(X_new)
    return X * np.matrix(mean).T, np.multiply(X * cov, X).sum(axis=1) + 1 / beta
