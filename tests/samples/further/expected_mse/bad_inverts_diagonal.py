def expected_mse(X, sigma):
    return sum(sigma**2 / (col @ col) for col in X.T)
