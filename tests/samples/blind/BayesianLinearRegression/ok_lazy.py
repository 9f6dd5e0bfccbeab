import numpy as np


class BayesianLinearRegression(object):
    def __init__(self, alpha, beta):
        self.a = alpha
        self.b = beta

    def fit(self, X, y):
        self.rows = [np.append(x, 1.0) for x in X]
        self.t = np.array(y)
        return self

    def predict(self, X, return_std=False):
        P = np.array(self.rows)
        A = self.a * np.eye(P.shape[1]) + self.b * P.T @ P
        w = np.linalg.solve(A, self.b * P.T @ self.t)
        means, stds = [], []
        for x in X:
            phi = np.append(x, 1.0)
            means.append(phi @ w)
            stds.append((1 / self.b + phi @ np.linalg.solve(A, phi)) ** 0.5)
        if return_std:
            return means, stds
        return means
