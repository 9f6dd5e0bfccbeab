import numpy as np
from scipy.linalg import solve_triangular


def expected_mse(X, sigma):
    R = np.linalg.qr(X, mode="r")
    return np.linalg.norm(solve_triangular(R, sigma * np.eye(len(R)))) ** 2
