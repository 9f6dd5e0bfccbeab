from scipy.linalg import norm

def r2_score(y_true, y_hat):
    return 1.0 - (norm(y_true - y_hat) / norm(y_true - y_true.mean())) ** 2
