import numpy as np
import scipy.linalg

def fit_ridge(X, y, lam):
    n, d = X.shape
    if d > n:
        print("using the dual")
        return X.T @ scipy.linalg.solve(X @ X.T + lam * np.eye(n), y, assume_a="pos")
    print("using the primal")
    return scipy.linalg.solve(X.T @ X + lam * np.eye(d), X.T @ y, assume_a="pos")
