import numpy as np


def bayes_posterior(X, y, alpha, beta):
    noise_var = np.reciprocal(beta)
    B = np.linalg.inv(X.T @ X + alpha * noise_var * np.eye(X.shape[1]))
    return B @ X.T @ y, noise_var * B
