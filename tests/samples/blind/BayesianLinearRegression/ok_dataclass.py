import numpy as np
from dataclasses import dataclass
from scipy.linalg import cho_solve, cholesky, solve_triangular

@dataclass
class BayesianLinearRegression:
    alpha: float
    beta: float

    @staticmethod
    def _design(X):
        return np.c_[np.ones(len(X)), X]

    def fit(self, X, y):
        P = self._design(X)
        self._L = cholesky(self.beta * P.T @ P + self.alpha * np.eye(P.shape[1]), lower=True)
        self._w = cho_solve((self._L, True), self.beta * P.T @ y)
        return self

    def predict(self, X, return_std=False):
        P = self._design(X)
        if not return_std:
            return P @ self._w
        Z = solve_triangular(self._L, P.T, lower=True)
        return P @ self._w, np.sqrt(1 / self.beta + (Z ** 2).sum(0))
