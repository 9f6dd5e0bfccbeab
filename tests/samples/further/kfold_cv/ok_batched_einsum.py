import numpy as np


def kfold_cv(X, y, lam, k):
    n, d = X.shape
    held = np.sort(np.arange(n) % k) == np.arange(k)[:, None]
    T = X * ~held[:, :, None]
    W = np.linalg.solve(T.mT @ T + lam * np.eye(d), (T.mT @ y)[..., None])[..., 0]
    sq = (np.einsum("kd,nd->kn", W, X) - y) ** 2
    return ((sq * held).sum(1) / held.sum(1)).mean(keepdims=True)
