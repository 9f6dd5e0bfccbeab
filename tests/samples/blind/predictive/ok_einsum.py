import numpy as np


def predictive(X_new, mean, cov, beta):
    return X_new @ mean, 1 / beta + np.einsum("ij,jk,ik->i", X_new, cov, X_new)
