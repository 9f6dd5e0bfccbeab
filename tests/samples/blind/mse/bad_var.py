def mse(y, y_pred):
    residuals = y - y_pred
    return float(residuals.var())
