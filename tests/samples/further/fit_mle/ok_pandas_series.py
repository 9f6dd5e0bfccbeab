import numpy as np
import pandas as pd


def fit_mle(X, y):
    df = pd.DataFrame(X).add_prefix("x")
    inverse = pd.DataFrame(np.linalg.pinv(df), index=df.columns)
    return inverse.dot(pd.Series(y))
