import numpy as np


def fit_mle(X, y, epochs=2000):
    lr = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for epoch in range(epochs):
        grad = X.T @ (X @ w - y)
        w -= lr * grad
    return w
