import pandas as pd

def bias_variance(predictions, truth):
    df = pd.DataFrame(predictions)
    return ((df.mean() - truth) ** 2).mean(), df.var().mean()
