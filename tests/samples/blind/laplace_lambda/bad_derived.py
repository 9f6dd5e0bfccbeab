def laplace_lambda(sigma, b):
    return 2 * sigma ** 2 / b
