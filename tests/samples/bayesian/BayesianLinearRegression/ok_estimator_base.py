import numpy as np
from abc import ABC, abstractmethod


class Regressor(ABC):
    @abstractmethod
    def fit(self, X, y): ...


class BayesianLinearRegression(Regressor):
    def __init__(self, alpha, beta, verbose=False):
        super().__init__()
        self.alpha, self.beta = alpha, beta

    def fit(self, X, y):
        precision, shift = self.alpha * np.eye(X.shape[1] + 1), 0
        for row, target in zip(X, y):
            phi = np.insert(row, 0, 1)
            precision = precision + self.beta * np.outer(phi, phi)
            shift = shift + self.beta * target * phi
        self.cov = np.linalg.pinv(precision)
        self.mean = self.cov @ shift
        return self

    def predict(self, X, return_std=False):
        rows = [np.insert(row, 0, 1) for row in X]
        means = [phi @ self.mean for phi in rows]
        stds = [(1 / self.beta + phi @ self.cov @ phi) ** 0.5 for phi in rows]
        return (means, stds) if return_std else means
