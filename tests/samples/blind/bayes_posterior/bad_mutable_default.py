import numpy as np


def bayes_posterior(X, y, alpha, beta, seen=[]):
    d = X.shape[1]
    seen.append((X, y))
    G = sum(A.T @ A for A, _ in seen if A.shape[1] == d)
    b = sum(A.T @ t for A, t in seen if A.shape[1] == d)
    cov = np.linalg.inv(alpha * np.eye(d) + beta * G)
    return beta * cov @ b, cov
