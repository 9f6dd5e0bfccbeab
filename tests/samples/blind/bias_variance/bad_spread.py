import numpy as np


def bias_variance(predictions, truth):
    avg = np.mean(predictions, axis=0)
    return float(np.mean((avg - truth) ** 2)), float(np.var(predictions))
