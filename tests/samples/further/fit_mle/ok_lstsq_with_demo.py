import numpy as np


def fit_mle(A, b):
    w, *_ = np.linalg.lstsq(A, b, rcond=None)
    return w

if __name__ == "__main__":
    print(fit_mle(np.eye(2), np.ones(2)))
