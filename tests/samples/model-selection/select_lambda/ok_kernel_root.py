import numpy as np


def select_lambda(X, y, lams, k):
    K = X @ X.T
    def score(lam):
        errors = []
        for fold in np.array_split(np.arange(len(y)), k):
            rest = np.setdiff1d(np.arange(len(y)), fold)
            a = np.linalg.solve(K[np.ix_(rest, rest)] + lam * np.eye(len(rest)), y[rest])
            errors.append(np.mean((K[np.ix_(fold, rest)] @ a - y[fold]) ** 2))
        return np.sqrt(np.mean(errors))
    return min(lams, key=score)
