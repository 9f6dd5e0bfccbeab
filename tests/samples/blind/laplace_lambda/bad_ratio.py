def laplace_lambda(sigma, b):
    return (sigma / b) ** 2
