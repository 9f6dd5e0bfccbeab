import numpy as np


class BayesianLinearRegression:
    def __init__(self, alpha, beta):
        self.alpha = alpha
        self.beta = beta

    def design(self, X):
        return X

    def fit(self, X, y):
        P = self.design(X)
        prior = self.alpha * np.eye(P.shape[1])
        self.S = np.linalg.inv(prior + self.beta * P.T @ P)
        self.m = self.beta * self.S @ P.T @ y
        return self

    def predict(self, X, return_std=False):
        P = self.design(X)
        mean = P @ self.m
        if not return_std:
            return mean
        return mean, np.sqrt(1 / self.beta + np.diag(P @ self.S @ P.T))
