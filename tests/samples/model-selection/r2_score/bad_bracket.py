import numpy as np


def r2_score(y, y_pred):
    residual = np.sum((y - y_pred) ** 2)
    total = np.sum((y - y.mean()) ** 2)
    return (1 - residual) / total
