import numpy as np


def row_basis(X):
    R = X.copy()
    size = np.linalg.norm(X)
    basis = []
    for _ in range(min(X.shape)):
        lengths = np.linalg.norm(R, axis=1)
        i = lengths.argmax()
        if lengths[i] <= 1e-9 * size:
            break
        q = R[i] / lengths[i]
        basis.append(q)
        R = R - np.outer(R @ q, q)
    return np.array(basis).reshape(len(basis), X.shape[1]).T


def fit_mle(X, y):
    B = row_basis(X)
    Z = X @ B
    return B @ np.linalg.solve(Z.T @ Z, Z.T @ y)
