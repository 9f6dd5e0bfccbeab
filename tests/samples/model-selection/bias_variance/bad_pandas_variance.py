import pandas as pd


def bias_variance(predictions, truth):
    table = pd.DataFrame(predictions)
    return (table.mean() - truth).pow(2).mean(), table.var().mean()
