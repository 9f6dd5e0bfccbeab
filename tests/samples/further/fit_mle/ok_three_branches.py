from numpy.linalg import inv, matrix_rank, pinv


def fit_mle(X, y):
    n, d = X.shape
    r = matrix_rank(X)
    if r == d:
        w = inv(X.T.dot(X)).dot(X.T).dot(y)
    elif r == n:
        w = X.T.dot(inv(X.dot(X.T))).dot(y)
    else:
        w = pinv(X).dot(y)
    return tuple(w)
