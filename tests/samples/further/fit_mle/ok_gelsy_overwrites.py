from scipy import linalg


def fit_mle(X, y):
    return linalg.lstsq(X, y, cond=1e-9, lapack_driver="gelsy", overwrite_a=True, overwrite_b=True)[0]
