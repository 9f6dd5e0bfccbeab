EPS = 1e-8

def laplace_lambda(sigma, b):
    return sigma ** 2 / (b + EPS)
