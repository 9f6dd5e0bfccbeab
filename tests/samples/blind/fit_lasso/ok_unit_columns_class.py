import numpy as np


class MyLasso:
    def __init__(self, lam):
        self.lam = lam

    def fit(self, X, y):
        norms = np.sqrt((X ** 2).sum(axis=0))
        Z = X / norms
        limits = self.lam / norms
        b = np.zeros(Z.shape[1])
        r = y.copy()
        for _ in range(1000):
            moved = 0.0
            for j, z in enumerate(Z.T):
                rho = z @ r + b[j]
                new = np.sign(rho) * max(abs(rho) - limits[j], 0.0)
                r -= (new - b[j]) * z
                moved = max(moved, abs(new - b[j]))
                b[j] = new
            if moved <= 1e-12 * np.abs(b).max():
                break
        self.coef_ = b / norms
        return self


def fit_lasso(X, y, lam):
    return MyLasso(lam).fit(X, y).coef_
