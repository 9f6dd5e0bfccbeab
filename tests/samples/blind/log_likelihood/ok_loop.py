import math

def log_likelihood(X, y, w, sigma):
    ll = 0
    for row, target in zip(X, y):
        z = (target - sum(a * b for a, b in zip(row, w))) / sigma
        ll -= z * z / 2 + math.log(sigma) + math.log(math.tau) / 2
    return ll
