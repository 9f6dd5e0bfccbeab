def mse(y, y_pred):
    e = y - y_pred
    return e.dot(e) / (2 * len(e))
