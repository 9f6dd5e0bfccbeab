import numpy as np
from scipy import linalg

def bayes_posterior(Phi, t, a, b):
    M = Phi.shape[1]
    A = b * Phi.T @ Phi
    A[np.diag_indices(M)] += a
    sol = linalg.solve(A, np.column_stack([b * Phi.T @ t, np.eye(M)]), assume_a="sym")
    m_N, S_N = sol[:, 0], sol[:, 1:]
    print(f"m_N = {m_N}")
    return m_N, (S_N + S_N.T) / 2
