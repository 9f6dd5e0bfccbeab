import numpy as np


def mse(y, y_pred):
    m = len(y)
    return 1 / (2 * m) * np.sum((y_pred - y) ** 2)
