import numpy as np
import math
from scipy.linalg import lu_factor, lu_solve

def expected_mse(X, sigma):
    lu = lu_factor(sum(np.outer(row, row) for row in X))
    return math.pow(sigma, 2) * math.fsum(e @ lu_solve(lu, e) for e in np.eye(X.shape[1]))
