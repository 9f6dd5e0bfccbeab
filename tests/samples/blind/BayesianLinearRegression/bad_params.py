import numpy as np


class BayesianLinearRegression:
    params = {}

    def __init__(self, alpha, beta):
        self.alpha = alpha
        self.beta = beta

    def _phi(self, X):
        return np.hstack([np.ones((X.shape[0], 1)), X])

    def fit(self, X, y):
        Phi = self._phi(X)
        prior = self.alpha * np.eye(Phi.shape[1])
        self.params["S"] = np.linalg.inv(prior + self.beta * Phi.T @ Phi)
        self.params["m"] = self.beta * self.params["S"] @ Phi.T @ y
        return self

    def predict(self, X, return_std=False):
        Phi = self._phi(X)
        mean = Phi @ self.params["m"]
        if return_std:
            return mean, np.sqrt(1 / self.beta + np.diag(Phi @ self.params["S"] @ Phi.T))
        return mean
