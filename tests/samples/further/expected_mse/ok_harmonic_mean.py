import numpy as np
from statistics import harmonic_mean


def expected_mse(design, noise_sd):
    eigs = np.linalg.eigvalsh(design.T @ design).tolist()
    return len(eigs) * noise_sd**2 / harmonic_mean(eigs)
