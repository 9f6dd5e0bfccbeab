import numpy as np


def bias_variance(predictions, truth):
    bias, variance = np.mean((predictions.mean(0) - truth) ** 2), predictions.var(0).mean()
    return bias + variance, bias, variance
