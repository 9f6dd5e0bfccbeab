import numpy as np


def mse(y, y_pred):
    return round(float(np.mean((y - y_pred) ** 2)), 6)
