def mse(y, y_pred):
    total = 0
    for i in range(len(y)):
        total = (y[i] - y_pred[i]) ** 2
    return total / len(y)
