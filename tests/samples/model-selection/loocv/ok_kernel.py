import numpy as np


def loocv(X, y, lam):
    from scipy.linalg import inv
    K = X @ X.T
    H = K @ inv(K + lam * np.eye(len(y)))
    return np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2)
