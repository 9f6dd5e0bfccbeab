import numpy as np


def predictive(X_new, mean, cov, beta):
    joint = X_new @ cov @ X_new.T + np.eye(len(X_new)) / beta
    print("joint", joint.shape)
    return X_new.dot(mean), np.diag(joint)
