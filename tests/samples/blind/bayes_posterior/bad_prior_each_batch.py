import numpy as np


def bayes_posterior(X, y, alpha, beta, batch_size=64):
    n, d = X.shape
    A = np.zeros((d, d))
    b = np.zeros(d)
    for start in range(0, n, batch_size):
        Xb, yb = X[start:start + batch_size], y[start:start + batch_size]
        A += alpha * np.eye(d) + beta * Xb.T @ Xb
        b += beta * Xb.T @ yb
    S = np.linalg.inv(A)
    return S @ b, S
