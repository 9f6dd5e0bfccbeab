import math

from hypothesis import strategies as st

from autograder import exercise, rngs

from ..datasets import Strategy, log_uniform


@exercise
def laplace_lambda(sigma: float, b: float) -> float:
    return sigma**2 / b


def scales(sigma: float, b: float) -> Strategy:
    return rngs().map(lambda rng: tuple(log_uniform(rng, x / 5, x * 5) for x in (sigma, b)))


laplace_lambda.compare(
    "the value",
    points=5,
    cases=16,
    scale=0,
    given={
        "sigma and b are near 1": scales(1, 1),
        "sigma and b are integers": st.tuples(st.integers(8, 40), st.integers(8, 99)),
        "sigma is an integer": st.tuples(st.integers(2, 40), st.sampled_from([0.3, 0.7, 2.5])),
        "b is an integer": st.tuples(st.sampled_from([0.3, 0.7, 2.5]), st.integers(2, 40)),
        "sigma is tiny": scales(1e-5, 1),
        "sigma is huge": scales(1e5, 1),
        "b is tiny": scales(1, 1e-7),
        "b is huge": scales(1, 1e7),
    },
    examples={"sigma and b are integers": st.permutations([3, 5, 2, 7]).map(lambda p: (*p[:2],))},
)


@laplace_lambda.alternative
def ratio_of_weights(sigma: float, b: float) -> float:
    return (1 / b) / sigma**-2


@laplace_lambda.mistake
def error_not_halved(sigma: float, b: float) -> float:
    """Your penalty is twice too strong. It would suit the lasso `‖r‖² + λ‖w‖₁` of some books, but
    ours keeps the ½ in front of the squared error, so that half does not have to be cleared."""
    return 2 * laplace_lambda(sigma, b)


@laplace_lambda.mistake
def half_penalty(sigma: float, b: float) -> float:
    """Your penalty is half what it should be. The `2b` in front of the density only adds a constant
    to the logarithm, and the Gaussian's ½ stays with the squared error."""
    return laplace_lambda(sigma, b) / 2


@laplace_lambda.mistake
def sigma_not_squared(sigma: float, b: float) -> float:
    """`sigma` is the noise's standard deviation. The Gaussian's exponent holds the variance."""
    return laplace_lambda(math.sqrt(sigma), b)


@laplace_lambda.mistake
def scale_squared(sigma: float, b: float) -> float:
    """You square `b`, as for a Gaussian prior. See how `b` enters the Laplace density's
    exponent."""
    return laplace_lambda(sigma, b**2)


@laplace_lambda.mistake
def variance_of_the_prior(sigma: float, b: float) -> float:
    """You divide by the Laplace prior's variance, `2b²`, as one does for a Gaussian prior. Start
    from the logarithm of the density instead."""
    return laplace_lambda(sigma, 2 * b**2)


@laplace_lambda.mistake
def scale_as_standard_deviation(sigma: float, b: float) -> float:
    """You take `b` for the prior's standard deviation, and convert it with √2. It is already the
    scale that appears in the density."""
    return laplace_lambda(sigma, b / math.sqrt(2))


@laplace_lambda.mistake
def scale_as_rate(sigma: float, b: float) -> float:
    """You multiply by `b`, as if it were a rate. A wider prior should mean a weaker penalty."""
    return laplace_lambda(sigma, 1 / b)


@laplace_lambda.mistake
def ratio_upside_down(sigma: float, b: float) -> float:
    """Your ratio is upside down. More noise, or a narrower prior, should mean a stronger
    penalty."""
    return 1 / laplace_lambda(sigma, b)


@laplace_lambda.mistake
def noise_left_out(sigma: float, b: float) -> float:
    """You take the prior's coefficient as it is. The squared error has a coefficient too, so the
    whole objective has to be rescaled before it looks like the lasso's."""
    return laplace_lambda(1, b)


@laplace_lambda.mistake
def precision_for_variance(sigma: float, b: float) -> float:
    """You divide by the noise's variance. The noisier the data, the more the prior should count."""
    return laplace_lambda(1 / sigma, b)


@laplace_lambda.mistake
def floor_division(sigma: float, b: float) -> float:
    """You round the quotient down, as `//` and `int` do. A penalty need not be a whole number."""
    return sigma**2 // b


@laplace_lambda.mistake
def doubles_for_squares(sigma: float, b: float) -> float:
    """You double `sigma` where it should be squared. A power is written with `**`."""
    return sigma * 2 / b
