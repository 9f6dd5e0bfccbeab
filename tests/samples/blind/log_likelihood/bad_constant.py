from math import log

def log_likelihood(X, y, w, sigma):
    var = sigma * sigma
    return sum(-0.5 * log(2 * 3.14 * var) - e * e / (2 * var) for e in y - X @ w)
