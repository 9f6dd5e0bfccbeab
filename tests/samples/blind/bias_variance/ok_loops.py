def bias_variance(preds, t):
    m, n = preds.shape
    b = v = 0
    for i in range(n):
        avg = sum(preds[j][i] for j in range(m)) / m
        b += (avg - t[i]) ** 2
        v += sum((preds[j][i] - avg) ** 2 for j in range(m)) / m
    return [b / n, v / n]
