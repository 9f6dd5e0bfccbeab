import numpy as np


def r2_score(y, y_pred):
    baseline = np.mean(y_pred)
    return 1 - sum((y - y_pred) ** 2) / sum((y - baseline) ** 2)
