import numpy as np
import pandas as pd
import scipy.linalg as sla

def fit_mle(X, y, verbose=False):
    df = pd.DataFrame(X).add_prefix("x")
    coef = sla.lstsq(df.values, y, cond=1e-10, lapack_driver="gelsy")[0]
    table = pd.Series(coef, index=df.columns)
    if verbose:
        print(table)
    return table.to_numpy()
