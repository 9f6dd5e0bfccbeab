import numpy as np
from collections import namedtuple

Posterior = namedtuple("Posterior", "mean cov")

def bayes_posterior(X, y, alpha, beta):
    A = X.T @ X + (alpha / beta) * np.eye(X.shape[1])
    return Posterior(np.linalg.solve(A, X.T @ y), np.linalg.inv(A) / beta)
