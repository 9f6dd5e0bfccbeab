import numpy as np
from scipy import linalg


def loocv(X, y, lam):
    inverse = linalg.pinv(X.T @ X + lam * np.identity(X.shape[1]))
    w = inverse @ X.T @ y
    errors = []
    for row, target in zip(X, y):
        errors.append((target - row @ w) / (1 - row @ inverse @ row))
    return sum(e * e for e in errors) / len(errors)
