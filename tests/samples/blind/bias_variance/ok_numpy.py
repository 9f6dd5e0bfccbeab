import numpy as np


def bias_variance(predictions, truth):
    return np.mean((predictions.mean(0) - truth) ** 2), predictions.var(0).mean()
