import math


def log_likelihood(X, y, w, sigma):
    total = 0
    for row, target in zip(X, y):
        z = (target - sum(row * w)) / sigma
        total += -math.log(sigma * math.sqrt(2 * math.pi)) - z * z / 2
    return total
