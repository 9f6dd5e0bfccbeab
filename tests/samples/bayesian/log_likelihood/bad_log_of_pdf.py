import numpy as np
from scipy.stats import norm


def log_likelihood(X, y, w, sigma):
    return np.sum(np.log(norm.pdf(y, X @ w, sigma)))
