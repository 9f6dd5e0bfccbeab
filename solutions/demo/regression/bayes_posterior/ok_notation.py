import numpy as np


def bayes_posterior(Phi, t, alpha, beta):
    S_N_inv = alpha * np.identity(Phi.shape[1]) + beta * Phi.T.dot(Phi)
    S_N = np.linalg.inv(S_N_inv)
    m_N = beta * S_N.dot(Phi.T).dot(t)
    return [m_N, S_N]
