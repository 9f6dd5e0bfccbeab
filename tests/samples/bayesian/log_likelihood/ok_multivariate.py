import numpy as np
from scipy.stats import multivariate_normal


def log_likelihood(X, y, w, sigma):
    return multivariate_normal(X @ w, sigma ** 2 * np.eye(len(y))).logpdf(y)
