import numpy as np


def bayes_posterior(X, y, alpha, beta):
    Xw, yw = X * beta, y * beta
    cov = np.linalg.inv(alpha * np.eye(X.shape[1]) + Xw.T @ Xw)
    return cov @ Xw.T @ yw, cov
