import numpy as np
import pandas as pd


def r2_score(y, y_pred):
    return 1 - np.mean((y - y_pred) ** 2) / pd.Series(y).var()
