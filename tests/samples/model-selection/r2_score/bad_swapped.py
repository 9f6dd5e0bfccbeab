import numpy as np


def r2_score(y_pred, y):
    return 1 - np.mean((y - y_pred) ** 2) / np.var(y)
