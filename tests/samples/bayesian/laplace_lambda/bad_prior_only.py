def laplace_lambda(sigma, b):
    return 1 / b
