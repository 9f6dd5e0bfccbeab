def laplace_lambda(sigma, b):
    lam = sigma / b
    return float(lam)
