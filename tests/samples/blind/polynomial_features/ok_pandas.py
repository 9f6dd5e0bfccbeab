import pandas as pd

def polynomial_features(x, degree):
    df = pd.DataFrame({f"x^{p}": x ** p for p in range(degree + 1)})
    print(df.head(2))
    return df.to_numpy()
