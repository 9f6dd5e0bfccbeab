def bias_variance(predictions, truth):
    m, n = predictions.shape
    bias = variance = 0.0
    for i in range(n):
        centre = sum(predictions[:, i]) / m
        bias += (centre - truth[i]) ** 2 / n
        variance += sum((p - centre) ** 2 for p in predictions[:, i]) / (m * n)
    return [bias, variance]
