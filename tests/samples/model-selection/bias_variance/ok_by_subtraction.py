import numpy as np


def bias_variance(predictions, truth):
    bias = np.mean((predictions.mean(0) - truth) ** 2)
    return bias, np.mean((predictions - truth) ** 2) - bias
