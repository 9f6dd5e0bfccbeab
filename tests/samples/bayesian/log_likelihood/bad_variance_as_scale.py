from scipy.stats import norm


def log_likelihood(X, y, w, sigma):
    return norm.logpdf(y, X @ w, sigma ** 2).sum()
