import numpy as np


def bias_variance(predictions, truth):
    return np.abs(predictions.mean(0) - truth).mean(), predictions.var(0, ddof=1).mean()
