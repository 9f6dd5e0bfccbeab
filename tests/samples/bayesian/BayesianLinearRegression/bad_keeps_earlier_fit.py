import numpy as np


class BayesianLinearRegression:
    def __init__(self, alpha, beta):
        self.alpha = alpha
        self.beta = beta
        self.S = None

    def design(self, X):
        return np.hstack([np.ones((len(X), 1)), X])

    def fit(self, X, y):
        P = self.design(X)
        prior = self.alpha * np.eye(P.shape[1]) if self.S is None else np.linalg.inv(self.S)
        self.S = np.linalg.inv(prior + self.beta * P.T @ P)
        self.m = self.beta * self.S @ P.T @ y
        return self

    def predict(self, X, return_std=False):
        P = self.design(X)
        mean = P @ self.m
        if not return_std:
            return mean
        return mean, np.sqrt(1 / self.beta + np.diag(P @ self.S @ P.T))
