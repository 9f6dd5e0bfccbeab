import numpy as np


def r2_score(y, y_pred):
    total = np.sum((y - y.mean()) ** 2)
    if np.isclose(total, 0):
        return 0.0
    return 1 - np.sum((y - y_pred) ** 2) / total
