import numpy as np
from scipy.linalg import cho_solve

def bayes_posterior(X, y, alpha, beta):
    L = np.linalg.cholesky(alpha * np.eye(X.shape[1]) + beta * X.T @ X)
    mean = cho_solve((L, True), beta * X.T @ y)
    L_inv = np.linalg.inv(L)
    return mean, L_inv @ L_inv.T
