import numpy as np


def mse(a, b):
    return np.mean((a - b) ** 2)

def r2_score(y, y_pred):
    return 1 - mse(y, y_pred) / np.var(y)
