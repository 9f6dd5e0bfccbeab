def total(x):
    return 2 * sum(x)


def largest(x):
    return max(x)
