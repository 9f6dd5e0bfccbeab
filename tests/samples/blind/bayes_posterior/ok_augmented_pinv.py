import numpy as np


def bayes_posterior(X, y, alpha, beta):
    noise_sd = np.sqrt(1 / beta)
    prior_sd = np.sqrt(1 / alpha)
    d = X.shape[1]
    P = np.linalg.pinv(np.concatenate([X / noise_sd, np.eye(d) / prior_sd]))
    mean = P @ np.concatenate([y / noise_sd, np.zeros(d)])
    return mean, P @ P.T
