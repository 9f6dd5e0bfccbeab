import numpy as np
from scipy.linalg import qr, solve_triangular

def bayes_posterior(X, y, alpha, beta):
    n, d = X.shape
    Q, R = qr(np.vstack([beta ** 0.5 * X, alpha ** 0.5 * np.eye(d)]), mode="economic")
    Ri = solve_triangular(R, np.eye(d))
    return Ri @ (Q[:n].T @ y) * beta ** 0.5, Ri @ Ri.T
