import numpy as np


def predictive(X_new, mean, cov, beta):
    var = np.full(len(X_new), beta)
    for i, x in enumerate(X_new):
        var[i] = 1 / var[i] + x @ cov @ x
    return X_new @ mean, var
