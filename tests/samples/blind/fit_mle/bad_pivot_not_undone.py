import numpy as np
from scipy import linalg

def fit_mle(X, y):
    Q, R, piv = linalg.qr(X, mode="economic", pivoting=True)
    z = linalg.pinv(R, rtol=1e-10) @ (Q.T @ y)
    return z[piv]
