from statistics import fmean

def mse(actual, predicted):
    return fmean((a - p) ** 2 for a, p in zip(actual, predicted))
