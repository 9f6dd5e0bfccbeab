import numpy as np


def r2_score(y, y_pred):
    return np.corrcoef(y, y_pred)[0, 1] ** 2
