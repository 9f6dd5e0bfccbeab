def mse(y, y_pred):
    return (y @ y - 2 * y @ y_pred + y_pred @ y_pred) / len(y)
