import numpy as np
import pandas as pd


def expected_mse(X, sigma):
    size = abs(X).max()
    X /= size
    df = pd.DataFrame(X)
    return np.array([np.diag(np.linalg.inv(df.T.dot(df))).sum() * (sigma / size) ** 2])
