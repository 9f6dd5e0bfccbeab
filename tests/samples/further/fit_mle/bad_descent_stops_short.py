import numpy as np


def fit_mle(X, y, epochs=1000):
    lr = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for epoch in range(epochs):
        w -= lr * X.T @ (X @ w - y)
    return w
