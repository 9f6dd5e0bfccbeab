import numpy as np


def fit_mle(X, y):
    assert X.shape[0] == len(y), "X and y do not match"
    w, res, rank, sv = np.linalg.lstsq(X, y, rcond=None)
    print("shape", X.shape, "rank", rank)
    print("residual", res)
    return w


if __name__ == "__main__":
    print(fit_mle(np.array([[1., 1.]]), np.array([4.])))
