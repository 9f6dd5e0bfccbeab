from scipy.stats import pearsonr


def r2_score(y, y_pred):
    return pearsonr(y, y_pred)[0] ** 2
