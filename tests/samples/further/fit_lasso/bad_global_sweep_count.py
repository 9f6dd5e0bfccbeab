import numpy as np

sweeps = 0


def fit_lasso(X, y, lam):
    global sweeps
    w = np.zeros(X.shape[1])
    while sweeps < 1000:
        sweeps += 1
        for j, x in enumerate(X.T):
            rho = x @ (y - X @ w + x * w[j])
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / (x @ x)
    return w
