from sklearn.linear_model import Lasso


def fit_lasso(X, y, lam):
    return Lasso(alpha=lam / len(y), fit_intercept=False).fit(X, y).coef_
