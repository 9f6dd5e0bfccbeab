import numpy as np


def mse(y, y_pred):
    return np.linalg.norm(y - y_pred) / len(y)
