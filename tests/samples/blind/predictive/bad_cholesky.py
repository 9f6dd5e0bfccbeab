import numpy as np
from scipy.linalg import cholesky

def predictive(X_new, mean, cov, beta):
    L = cholesky(cov)
    return X_new @ mean, np.sum((X_new @ L) ** 2, axis=1) + 1 / beta
