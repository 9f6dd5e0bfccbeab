import numpy as np
from scipy.linalg import cho_factor, cho_solve

def loocv(X, y, lam):
    n, d = X.shape
    B = cho_solve(cho_factor(X.T @ X + lam * np.identity(d)), X.T)
    w = B @ y
    total = 0
    for i in range(n):
        h = X[i] @ B[:, i]
        total += ((y[i] - X[i] @ w) / (1 - h)) ** 2
    return total / n
