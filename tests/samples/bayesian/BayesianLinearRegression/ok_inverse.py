import numpy as np


class BayesianLinearRegression:
    def __init__(self, alpha, beta):
        self.alpha, self.beta = alpha, beta

    def fit(self, X, y):
        P = np.c_[np.ones(len(X)), X]
        self.S = np.linalg.inv(self.alpha * np.eye(P.shape[1]) + self.beta * P.T @ P)
        self.m = self.beta * self.S @ P.T @ y
        return self

    def predict(self, X, return_std=False):
        P = np.c_[np.ones(len(X)), X]
        if return_std:
            return P @ self.m, np.sqrt(1 / self.beta + np.sum(P @ self.S * P, axis=1))
        return P @ self.m
