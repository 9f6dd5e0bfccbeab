import numpy as np
import scipy.linalg as sla

def map_estimate(X, y, sigma, gamma):
    d = X.shape[1]
    return sla.lstsq(np.vstack([X / sigma, np.eye(d) / gamma]), np.r_[y / sigma, np.zeros(d)])[0]
