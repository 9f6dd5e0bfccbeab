def mse(y, y_pred):
    e = y - y_pred
    return float(e @ e) / len(e)
