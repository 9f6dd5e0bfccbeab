import pandas as pd

def bias_variance(predictions, truth):
    df = pd.DataFrame(predictions)
    bias2 = df.mean().sub(truth).pow(2).mean()
    var = df.var(ddof=0).mean()
    print("total error:", bias2 + var)
    return bias2, var
