import statistics


def r2_score(y, y_pred):
    y, y_pred = list(y), list(y_pred)
    centre = statistics.fmean(y)
    total = sum((v - centre) ** 2 for v in y)
    return (total - sum((a - b) ** 2 for a, b in zip(y, y_pred))) / total
