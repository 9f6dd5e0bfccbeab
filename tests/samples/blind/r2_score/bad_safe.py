import numpy as np


def r2_score(y, y_pred):
    ss_res = ((y - y_pred) ** 2).sum()
    ss_tot = ((y - np.mean(y)) ** 2).sum()
    return 1 - ss_res / (ss_tot + 1e-8)
