from autograder import exercise, rngs

vectors = rngs().map(lambda rng: rng.normal(size=3))


@exercise(seconds=60)
def total(x):
    return x.sum()


total.compare("the value", points=3, given=vectors, cases=8)
