def predictive(X_new, mean, cov, beta):
    return X_new @ mean, ((X_new @ cov) * X_new).sum(axis=1)
