import math


def fit_lasso(X, y, lam):
    cols = X.T.tolist()
    G = [[sum(a * b for a, b in zip(u, v)) for v in cols] for u in cols]
    c = [sum(a * b for a, b in zip(u, y.tolist())) for u in cols]
    w = [0.0] * len(cols)
    for _ in range(1000):
        for j, row in enumerate(G):
            rho = c[j] - sum(g * v for g, v in zip(row, w)) + row[j] * w[j]
            w[j] = math.copysign(max(abs(rho) - lam, 0), rho) / row[j]
    return w
