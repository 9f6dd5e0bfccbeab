def mse(y, y_pred):
    e = y_pred - y
    return e.var() + e.mean() ** 2
