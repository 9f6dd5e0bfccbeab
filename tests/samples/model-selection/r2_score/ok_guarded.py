import pandas as pd


def r2_score(y, y_pred):
    y = pd.Series(y)
    total = y.var(ddof=0) * y.size
    if total == 0:
        return 0.0
    return 1 - y.sub(y_pred).pow(2).sum() / total
