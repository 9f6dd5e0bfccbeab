import numpy as np
from scipy import stats

def log_likelihood(X, y, w, sigma):
    return np.sum(np.log(stats.norm.pdf(y, X @ w, sigma)))
