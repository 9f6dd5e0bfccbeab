from scipy import linalg

def ridge_expected_mse(X, w, sigma, lam):
    _, s, Vt = linalg.svd(X)
    total = 0.0
    for i, v in enumerate(Vt):
        e = s[i] ** 2 if i < len(s) else 0.0
        total += sigma ** 2 * e / (e + lam) ** 2 + (lam * v.dot(w) / (e + lam)) ** 2
    return total
