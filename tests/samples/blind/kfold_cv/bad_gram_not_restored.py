import numpy as np


def kfold_cv(X, y, lam, k):
    G = X.T @ X + lam * np.eye(X.shape[1])
    b = X.T @ y
    errors = []
    for Xv, yv in zip(np.array_split(X, k), np.array_split(y, k)):
        G_train, b_train = G, b
        G_train -= Xv.T @ Xv
        b_train -= Xv.T @ yv
        w = np.linalg.solve(G_train, b_train)
        errors.append(np.mean((Xv @ w - yv) ** 2))
    return np.mean(errors)
