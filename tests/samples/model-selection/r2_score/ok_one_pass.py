import numpy as np


def r2_score(y, y_pred):
    total = y @ y - len(y) * y.mean() ** 2
    return 1 - np.linalg.norm(y - y_pred) ** 2 / total
