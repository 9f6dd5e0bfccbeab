import numpy as np


def bayes_posterior(X, y, alpha, beta):
    d = X.shape[1]
    m = np.zeros(d)
    P = alpha * np.eye(d)
    for x, t in zip(X, y):
        P = P + beta * np.outer(x, x)
        m = np.linalg.solve(P, P @ m + beta * t * x)
    return m, np.linalg.inv(P)
