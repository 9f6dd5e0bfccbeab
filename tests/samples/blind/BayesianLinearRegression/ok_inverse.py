import numpy as np


def predictive(P, m, S, beta):
    return P @ m, 1 / beta + np.sum(P @ S * P, axis=1)

class BayesianLinearRegression:
    def __init__(self, alpha=1.0, beta=1.0):
        self.alpha, self.beta = alpha, beta

    def fit(self, X, y):
        P = np.insert(X, 0, 1, axis=1)
        A = self.alpha * np.eye(P.shape[1]) + self.beta * P.T @ P
        self.S = np.linalg.inv(A)
        self.m = np.linalg.solve(A, self.beta * P.T @ y)
        print("posterior mean", self.m)
        return self

    def predict(self, X, return_std=False):
        mu, var = predictive(np.insert(X, 0, 1, axis=1), self.m, self.S, self.beta)
        return (mu, np.sqrt(var)) if return_std else mu
