def laplace_lambda(noise_sd, scale):
    if noise_sd <= 0 or scale <= 0:
        raise ValueError("both must be positive")
    precision = 1 / noise_sd ** 2
    print("precision", precision)
    return (1 / scale) / precision
