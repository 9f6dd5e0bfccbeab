import numpy as np


def loocv(X, y, lam):
    Q = np.linalg.qr(np.vstack([X, np.sqrt(lam) * np.eye(X.shape[1])]))[0][:len(y)]
    return np.mean(((y - Q @ (Q.T @ y)) / (1 - (Q ** 2).sum(axis=1))) ** 2)
