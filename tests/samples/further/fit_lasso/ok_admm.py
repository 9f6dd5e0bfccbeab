import numpy as np


def fit_lasso(X, y, lam):
    norms = np.linalg.norm(X, axis=0)
    A, t = X / norms, lam / norms
    rho = 0.2
    M = np.linalg.inv(A.T @ A + rho * np.eye(len(t)))
    b = A.T @ y
    z = u = np.zeros(len(t))
    for _ in range(20000):
        x = M @ (b + rho * (z - u))
        old, z = z, np.sign(x + u) * np.maximum(abs(x + u) - t / rho, 0)
        u = u + x - z
        if max(abs(x - z).max(), abs(z - old).max()) < 1e-12 * np.linalg.norm(y):
            break
    return z / norms
