import numpy as np


def mse(y, y_pred):
    return np.square(y.reshape(-1, 1) - y_pred).mean()
