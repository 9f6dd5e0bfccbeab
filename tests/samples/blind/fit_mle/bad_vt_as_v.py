import numpy as np


def fit_mle(X, y):
    U, s, V = np.linalg.svd(X)
    S_plus = np.zeros(X.T.shape)
    for i in range(len(s)):
        if s[i] > 1e-10 * s[0]:
            S_plus[i, i] = 1 / s[i]
    return V @ S_plus @ U.T @ y
