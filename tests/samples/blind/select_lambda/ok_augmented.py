import numpy as np
from scipy.linalg import lstsq

def select_lambda(X, y, lams, k):
    n, d = X.shape
    fold = np.repeat(range(k), [n // k + (j < n % k) for j in range(k)])
    lams.sort()
    best, best_err = None, float("inf")
    for lam in lams:
        err = 0
        for j in range(k):
            A = np.vstack([X[fold != j], lam ** 0.5 * np.eye(d)])
            w = lstsq(A, np.append(y[fold != j], np.zeros(d)))[0]
            err += np.mean((X[fold == j] @ w - y[fold == j]) ** 2)
        if err <= best_err:
            best, best_err = lam, err
    return best
