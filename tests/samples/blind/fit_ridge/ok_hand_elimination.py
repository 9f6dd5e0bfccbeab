import numpy as np


def gauss(A, b):
    m = len(b)
    M = [A[i] + [b[i]] for i in range(m)]
    for c in range(m):
        p = max(range(c, m), key=lambda r: abs(M[r][c]))
        M[c], M[p] = M[p], M[c]
        for r in range(c + 1, m):
            f = M[r][c] / M[c][c]
            M[r] = [u - f * v for u, v in zip(M[r], M[c])]
    x = [0.0] * m
    for i in range(m - 1, -1, -1):
        x[i] = (M[i][m] - sum(M[i][j] * x[j] for j in range(i + 1, m))) / M[i][i]
    return x


def fit_ridge(X, y, lam):
    A = (X.T @ X).tolist()
    for i in range(len(A)):
        A[i][i] += lam
    return gauss(A, (X.T @ y).tolist())
