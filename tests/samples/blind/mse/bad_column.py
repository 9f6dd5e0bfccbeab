import numpy as np


def mse(y, y_pred):
    y = np.asarray(y).reshape(-1, 1)
    return np.square(y - y_pred).mean()
