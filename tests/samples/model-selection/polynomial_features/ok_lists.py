def polynomial_features(x, degree):
    return [[value ** p for p in range(degree + 1)] for value in x]
