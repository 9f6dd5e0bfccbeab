def r2_score(y, y_pred):
    return ((y_pred - y.mean()) ** 2).sum() / ((y - y.mean()) ** 2).sum()
