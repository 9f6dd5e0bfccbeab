import numpy as np


def bayes_posterior(X, y, alpha, beta, batch=4):
    J, h = alpha * np.eye(X.shape[1]), np.zeros(X.shape[1])
    for b in range(len(y) // batch):
        rows = slice(b * batch, (b + 1) * batch)
        J += beta * X[rows].T @ X[rows]
        h += beta * X[rows].T @ y[rows]
    return np.linalg.solve(J, h), np.linalg.inv(J)
