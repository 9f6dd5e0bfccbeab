import numpy as np


def bias_variance(predictions, truth):
    variance = np.mean((predictions ** 2).mean(0) - predictions.mean(0) ** 2)
    return np.array([np.mean((predictions - truth) ** 2) - variance, variance])
