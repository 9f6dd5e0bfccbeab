def bias_variance(predictions, truth):
    centre = predictions.mean(axis=0)
    spread = predictions.std(axis=0).mean()
    return ((centre - truth) ** 2).mean(), spread ** 2
