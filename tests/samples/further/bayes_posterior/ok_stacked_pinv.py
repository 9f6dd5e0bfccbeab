import numpy as np


def bayes_posterior(X, y, alpha, beta):
    n, d = X.shape
    P = np.linalg.pinv(np.vstack([beta**0.5 * X, alpha**0.5 * np.eye(d)]))
    return [(P[:, :n] @ y * beta**0.5).tolist(), (P @ P.T).tolist()]
