from scipy.spatial.distance import sqeuclidean

def mse(y, y_pred):
    total = sqeuclidean(y, y_pred)
    print("SSE:", total, "n:", len(y))
    return total / len(y)
