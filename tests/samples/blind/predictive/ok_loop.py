import numpy as np


def predictive(X, m, S, beta):
    mus, variances = [], []
    for x in X:
        mus.append(float(np.dot(x, m)))
        variances.append(float(x.dot(S).dot(x)) + 1.0 / beta)
    return mus, variances
