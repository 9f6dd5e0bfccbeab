import numpy as np
from dataclasses import dataclass
from scipy.linalg import cho_factor, cho_solve


@dataclass
class BayesianLinearRegression:
    alpha: float = 1.0
    beta: float = 1.0

    @staticmethod
    def _design(X):
        return np.pad(X, ((0, 0), (0, 1)), constant_values=1)

    def fit(self, X, y):
        P = self._design(X)
        self.factor_ = cho_factor(self.alpha * np.eye(P.shape[1]) + self.beta * P.T @ P)
        self.coef_ = cho_solve(self.factor_, self.beta * P.T @ y)
        return self

    def predict(self, X, *, return_std=False):
        P = self._design(X)
        variance = 1 / self.beta + np.einsum("ij,ji->i", P, cho_solve(self.factor_, P.T))
        return (P @ self.coef_, variance ** 0.5) if return_std else P @ self.coef_
