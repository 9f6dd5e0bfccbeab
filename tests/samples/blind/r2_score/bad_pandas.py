import pandas as pd

def r2_score(y, y_pred):
    df = pd.DataFrame({"y": y, "p": y_pred})
    return 1 - ((df.y - df.p) ** 2).mean() / df.y.var()
