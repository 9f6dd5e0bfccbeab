import numpy as np
from scipy.sparse.linalg import lsqr

def fit_mle(X, y):
    d = X.shape[1]
    w0 = 0.01 * np.random.randn(d) * np.linalg.norm(y) / np.linalg.norm(X)
    out = lsqr(X, y, x0=w0, atol=1e-14, btol=1e-14, iter_lim=100 * d)
    return out[0]
