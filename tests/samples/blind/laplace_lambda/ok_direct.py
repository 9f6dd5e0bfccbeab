def laplace_lambda(sigma, b):
    return sigma * sigma / b
