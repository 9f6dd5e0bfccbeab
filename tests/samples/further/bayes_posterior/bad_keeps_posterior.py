import numpy as np

seen = {}


def bayes_posterior(X, y, alpha, beta):
    d = X.shape[1]
    J, h = seen.get(d, (alpha * np.eye(d), np.zeros(d)))
    J, h = seen[d] = J + beta * X.T @ X, h + beta * X.T @ y
    return np.linalg.solve(J, h), np.linalg.inv(J)
