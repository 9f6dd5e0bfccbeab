import numpy as np


class BayesianLinearRegression:
    def __init__(self, alpha, beta):
        self.alpha = alpha
        self.beta = beta

    def _phi(self, X):
        return np.hstack([np.ones((X.shape[0], 1)), X])

    def fit(self, X, y):
        Phi = self._phi(X)
        prior = self.alpha * np.eye(Phi.shape[1])
        self.S = np.linalg.inv(prior + self.beta * Phi.T @ Phi)
        self.m = self.beta * self.S @ Phi.T @ y

    def predict(self, X, return_std=False):
        Phi = self._phi(X)
        mean = Phi @ self.m
        if return_std:
            return mean, 1 / self.beta + np.diag(Phi @ self.S @ Phi.T)
        return mean
