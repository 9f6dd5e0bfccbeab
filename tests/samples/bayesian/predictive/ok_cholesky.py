import numpy as np


def predictive(X_new, mean, cov, beta):
    spread = np.linalg.norm(X_new @ np.linalg.cholesky(cov), axis=1)
    return np.array([X_new @ mean, spread ** 2 + 1 / beta])
