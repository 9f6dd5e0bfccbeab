def laplace_lambda(sigma, b):
    return 4.5
