def mse(y_true, y_hat):
    total = 0
    for a, b in zip(y_true, y_hat):
        total += (a - b) ** 2
    return total / len(y_true)
