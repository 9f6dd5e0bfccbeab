def laplace_lambda(sigma, b):
    return (sigma ^ 2) / b
