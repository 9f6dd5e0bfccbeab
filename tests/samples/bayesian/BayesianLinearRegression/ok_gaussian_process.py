import numpy as np


class BayesianLinearRegression:
    def __init__(self, a, b):
        self.kernel = lambda A, B: (1 + A @ B.T) / a
        self.noise = 1 / b

    def fit(self, X, y):
        self.X, self.y = X, y
        return self

    def predict(self, X, return_std=False):
        K = self.kernel(self.X, self.X) + self.noise * np.eye(len(self.X))
        cross = self.kernel(X, self.X)
        mean = cross @ np.linalg.solve(K, self.y)
        if not return_std:
            return mean
        cov = self.kernel(X, X) - cross @ np.linalg.solve(K, cross.T)
        return [mean, np.sqrt(self.noise + np.diag(cov))]
