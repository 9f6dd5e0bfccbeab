import numpy as np


def sample_posterior(mean, cov, size, rng):
    draws = np.zeros((size, len(mean)))
    for j in range(len(mean)):
        slope = np.linalg.solve(cov[:j, :j], cov[:j, j]) if j else np.zeros(0)
        centre = mean[j] + (draws[:, :j] - mean[:j]) @ slope
        draws[:, j] = rng.normal(centre, np.sqrt(cov[j, j] - cov[:j, j] @ slope))
    return draws.tolist()
