import numpy as np


class Lasso:
    def __init__(self, alpha, tol=1e-6):
        self.alpha, self.tol = alpha, tol

    def fit(self, X, y):
        self.coef_ = w = np.zeros(X.shape[1])
        for _ in range(1000):
            old = w.copy()
            for j, x in enumerate(X.T):
                z = np.mean(x * x)
                rho = np.mean(x * (y - X @ w)) + z * w[j]
                w[j] = np.sign(rho) * max(abs(rho) - self.alpha, 0) / z
            if np.max(np.abs(w - old)) < self.tol:
                break
        return self


def fit_lasso(X, y, lam):
    return Lasso(lam / len(y)).fit(X, y).coef_
