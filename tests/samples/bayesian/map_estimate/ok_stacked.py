import numpy as np
from scipy.linalg import lstsq


def map_estimate(X, y, sigma, gamma):
    d = X.shape[1]
    return lstsq(np.vstack([X / sigma, np.eye(d) / gamma]), np.r_[y / sigma, np.zeros(d)])[0]
