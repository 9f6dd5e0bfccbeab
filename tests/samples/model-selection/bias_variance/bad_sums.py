import numpy as np


def bias_variance(predictions, truth):
    centre = predictions.mean(0)
    return np.sum((centre - truth) ** 2), np.sum((predictions - centre) ** 2) / len(predictions)
