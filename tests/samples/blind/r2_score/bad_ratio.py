import numpy as np


def r2_score(y, y_pred):
    return 1 - np.var(y - y_pred) / np.var(y)
