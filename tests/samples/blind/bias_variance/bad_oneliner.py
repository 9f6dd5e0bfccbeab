import numpy as np


def bias_variance(predictions, truth):
    return np.mean(predictions.mean(axis=0) - truth) ** 2, np.mean(predictions.var(axis=0))
