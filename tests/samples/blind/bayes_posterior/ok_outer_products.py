import numpy as np


def bayes_posterior(X, y, alpha, beta):
    d = X.shape[1]
    precision = alpha * np.eye(d)
    shift = np.zeros(d)
    for x_i, y_i in zip(X, y):
        precision += beta * np.outer(x_i, x_i)
        shift += beta * y_i * x_i
    return [np.linalg.solve(precision, shift), np.linalg.inv(precision)]
