import numpy as np


def map_estimate(X, y, sigma, gamma):
    G = X.T @ X
    w_mle = np.linalg.inv(G) @ X.T @ y
    return np.linalg.solve(np.eye(len(G)) + (sigma / gamma) ** 2 * np.linalg.inv(G), w_mle)
