from fractions import Fraction


def expected_mse(X, sigma):
    G = (X.T @ X).tolist()
    d = len(G)
    M = [[Fraction(v) for v in G[i]] + [Fraction(i == j) for j in range(d)] for i in range(d)]
    for i in range(d):
        M[i] = [v / M[i][i] for v in M[i]]
        for r in range(d):
            if r != i:
                M[r] = [a - M[r][i] * b for a, b in zip(M[r], M[i])]
    return float(sum(M[i][d + i] for i in range(d))) * sigma**2
