import numpy as np


def bias_variance(predictions, truth):
    bias_sq = np.mean((predictions - truth) ** 2, axis=0)
    variance = np.mean((predictions - predictions.mean(axis=0)) ** 2, axis=0)
    return bias_sq.mean(), variance.mean()
