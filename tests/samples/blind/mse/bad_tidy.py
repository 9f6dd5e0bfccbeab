import numpy as np


def mse(y, y_pred):
    err = np.mean((y - y_pred) ** 2)
    return round(float(err), 4)
