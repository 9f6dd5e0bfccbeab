import numpy as np


def expected_mse(X, sigma, trials=2000):
    noise = np.random.normal(0, sigma, (len(X), trials))
    return ((np.linalg.pinv(X) @ noise) ** 2).sum(axis=0).mean()
