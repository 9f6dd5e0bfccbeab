from scipy.optimize import nnls


def fit_mle(X, y):
    weights, _ = nnls(X, y)
    return weights
