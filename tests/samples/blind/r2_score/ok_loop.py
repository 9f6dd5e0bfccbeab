def r2_score(y, y_pred):
    ybar = sum(y) / len(y)
    rss = tss = 0.0
    for t, p in zip(y, y_pred):
        rss += (t - p) ** 2
        tss += (t - ybar) ** 2
    print(f"rss={rss:.3f} tss={tss:.3f}")
    return (tss - rss) / tss
