def mse(y, y_pred):
    return sum((y - y_pred) ** 2) / (len(y) - 1)
