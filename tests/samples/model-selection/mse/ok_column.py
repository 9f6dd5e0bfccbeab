def mse(y, y_pred):
    e = y.reshape(-1, 1) - y_pred.reshape(-1, 1)
    return e.T @ e / e.shape[0]
