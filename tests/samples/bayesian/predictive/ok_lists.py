def predictive(X_new, mean, cov, beta):
    return [x @ mean for x in X_new], [beta ** -1 + x @ cov @ x for x in X_new]
