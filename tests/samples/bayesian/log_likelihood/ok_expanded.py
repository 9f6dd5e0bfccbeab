import numpy as np


def log_likelihood(X, y, w, sigma):
    beta, n = sigma ** -2, len(y)
    squares = y @ y - 2 * w @ X.T @ y + w @ X.T @ X @ w
    return 0.5 * (n * np.log(beta) - n * np.log(2 * np.pi) - beta * squares)
