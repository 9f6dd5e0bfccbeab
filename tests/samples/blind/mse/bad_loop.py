def mse(y, y_pred):
    n = len(y)
    s = 0
    for i in range(1, n):
        s += (y[i] - y_pred[i]) ** 2
    return s / n
