import numpy as np
from scipy.linalg import lu_factor, lu_solve


def bayes_posterior(X, y, alpha, beta):
    I = np.eye(X.shape[1])
    lu = lu_factor(alpha * I + beta * np.einsum("ni,nj->ij", X, X))
    both = lu_solve(lu, np.column_stack([beta * (y @ X), I]))
    return both[:, 0], both[:, 1:]
