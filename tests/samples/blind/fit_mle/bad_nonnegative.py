import numpy as np
from scipy.optimize import nnls

def fit_mle(X, y):
    weights, residual = nnls(X, y)
    return weights
