import numpy as np


def expected_mse(X, sigma, terms=[]):
    for e in np.linalg.eigvalsh(X.T @ X):
        terms.append(sigma**2 / e)
    return sum(terms)
