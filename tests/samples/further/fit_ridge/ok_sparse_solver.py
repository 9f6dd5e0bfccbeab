import scipy.sparse as sp
from scipy.sparse.linalg import spsolve


def fit_ridge(X, y, lam):
    S = sp.csc_matrix(X)
    return spsolve((S.T @ S + lam * sp.identity(S.shape[1])).tocsc(), S.T @ y)
