import numpy as np


def bayes_posterior(X, y, alpha, beta):
    I = np.eye(X.shape[1])
    precision = alpha * I + beta * (X.T @ X)
    mean = np.linalg.solve(precision, beta * (X.T @ y))
    return mean, np.linalg.solve(precision, I)
