import numpy as np


def bias_variance(predictions, truth):
    P = np.asarray(predictions)
    if P.shape[0] == len(truth):
        P = P.T
    return np.mean((P.mean(axis=0) - truth) ** 2), np.mean(P.var(axis=0))
