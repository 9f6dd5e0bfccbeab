from autograder import exercise, rngs

vectors = rngs().map(lambda rng: rng.normal(size=3))


@exercise(seconds=60)
def largest(x):
    return x.max()


largest.compare("the value", points=2, given=vectors, cases=8)
