def mse(y, y_pred):
    y_pred -= y
    return y_pred @ y_pred / y.size
