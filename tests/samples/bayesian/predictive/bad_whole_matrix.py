def predictive(X_new, mean, cov, beta):
    means = X_new @ mean
    variances = 1 / beta + X_new @ cov @ X_new.T
    return means, variances
