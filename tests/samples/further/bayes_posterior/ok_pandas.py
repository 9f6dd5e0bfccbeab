import numpy as np
import pandas as pd


def bayes_posterior(X, y, alpha, beta):
    df = pd.DataFrame(X)
    precision = beta * df.T.dot(df) + alpha * np.eye(df.shape[1])
    cov = pd.DataFrame(np.linalg.inv(precision))
    return beta * cov.dot(df.T.dot(y)), cov
