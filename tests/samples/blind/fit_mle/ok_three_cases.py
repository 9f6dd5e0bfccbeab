import numpy as np
from numpy.linalg import matrix_rank, pinv, solve

def fit_mle(data, targets):
    n, d = data.shape
    r = matrix_rank(data)
    if r == d:
        return solve(data.T.dot(data), data.T.dot(targets))
    elif r == n:
        return data.T.dot(solve(data.dot(data.T), targets))
    else:
        return pinv(data).dot(targets)
