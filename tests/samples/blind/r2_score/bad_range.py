import numpy as np


def r2_score(y, y_pred):
    r2 = 1 - np.sum((y - y_pred) ** 2) / np.sum((y - y.mean()) ** 2)
    return float(np.clip(r2, 0, 1))
