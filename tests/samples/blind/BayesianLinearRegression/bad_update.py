import numpy as np


class BayesianLinearRegression:
    def __init__(self, alpha, beta):
        self.alpha = alpha
        self.beta = beta
        self.A = None

    def _phi(self, X):
        return np.hstack([np.ones((X.shape[0], 1)), X])

    def fit(self, X, y):
        Phi = self._phi(X)
        if self.A is None or len(self.A) != Phi.shape[1]:
            self.A = self.alpha * np.eye(Phi.shape[1])
            self.h = np.zeros(Phi.shape[1])
        self.A += self.beta * Phi.T @ Phi
        self.h += self.beta * Phi.T @ y
        self.S = np.linalg.inv(self.A)
        self.m = self.S @ self.h
        return self

    def predict(self, X, return_std=False):
        Phi = self._phi(X)
        mean = Phi @ self.m
        if return_std:
            return mean, np.sqrt(1 / self.beta + np.sum(Phi @ self.S * Phi, axis=1))
        return mean
