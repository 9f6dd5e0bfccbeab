import math


def laplace_lambda(noise, scale):
    return math.exp(2 * math.log(noise) - math.log(scale))
