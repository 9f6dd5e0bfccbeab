import pandas as pd


def polynomial_features(x, degree):
    s = pd.Series(x)
    return pd.DataFrame({f"x^{p}": s.pow(p) for p in range(degree + 1)})
