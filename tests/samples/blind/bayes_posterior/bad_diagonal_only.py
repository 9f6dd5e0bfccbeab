import numpy as np


def bayes_posterior(X, y, alpha, beta):
    A = alpha * np.eye(X.shape[1]) + beta * X.T @ X
    mean = np.linalg.solve(A, beta * X.T @ y)
    variances = np.diag(np.linalg.inv(A))
    return mean, np.diag(variances)
