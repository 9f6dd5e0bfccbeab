from math import fsum


def fit_ridge(X, y, lam):
    cols = list(zip(*X.tolist()))
    d = len(cols)
    M = [[fsum(a * b for a, b in zip(u, v)) for v in cols + [list(y)]] for u in cols]
    for i in range(d):
        M[i][i] += lam
    for i in range(d):
        for r in range(i + 1, d):
            f = M[r][i] / M[i][i]
            M[r] = [a - f * b for a, b in zip(M[r], M[i])]
    w = [0.0] * d
    for i in reversed(range(d)):
        w[i] = (M[i][d] - fsum(M[i][j] * w[j] for j in range(i + 1, d))) / M[i][i]
    return w
