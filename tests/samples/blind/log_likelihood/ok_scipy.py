from scipy.stats import norm

def log_likelihood(X, y, w, sigma):
    return norm.logpdf(y, loc=X @ w, scale=sigma).sum()
