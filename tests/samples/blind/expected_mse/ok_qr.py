import numpy as np
from scipy.linalg import solve_triangular

def expected_mse(X, noise_sd):
    R = np.linalg.qr(X, mode="r")
    R_inv = solve_triangular(R, np.eye(len(R)))
    return float((noise_sd * np.linalg.norm(R_inv)) ** 2)
