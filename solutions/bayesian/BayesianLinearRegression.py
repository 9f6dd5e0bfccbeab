from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.random import Generator

from autograder import Array, Exercise, exercise

from .. import datasets, designs
from ..conventions import spread, with_ones
from ..datasets import Arguments, Completion, Regimes, by_hand, over, problems
from ..regression.bayes_posterior import Precisions, bayes_posterior, precisions
from .predictive import from_weights, predictive


def use_model(
    model_class: Any, alpha: float, beta: float, X: Array, y: Array, X_new: Array, task: str
) -> Any:
    model = model_class(alpha, beta)
    if task == "does fit return self?":
        return model.fit(X, y) is model
    if task == "fit again":
        model.fit(X_new, np.ones(len(X_new)))
        model.predict(X_new)
    model.fit(X, y)
    if task == "fit another model":
        model_class(2 * alpha, 3 * beta).fit(X_new, np.ones(len(X_new)))
    return model.predict(X_new) if task == "predict" else model.predict(X_new, return_std=True)


@exercise(call=use_model, uses=[predictive])
class BayesianLinearRegression:
    def __init__(self, alpha: float, beta: float) -> None:
        self.alpha, self.beta = alpha, beta

    def fit(self, X: Array, y: Array) -> Self:
        self.posterior = bayes_posterior(with_ones(X), y, self.alpha, self.beta)
        return self

    def predict(self, X: Array, return_std: bool = False) -> Any:
        means, variances = predictive(with_ones(X), *self.posterior, self.beta)
        return (means, np.sqrt(variances)) if return_std else means


# mypy does not apply a class decorator's type.
model = cast(Exercise[..., Any], BayesianLinearRegression)


def model_case(task: str, draw: Precisions, size: float = 1.0, rows: int = 0) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        y, (alpha, beta) = datasets.targets(rng, X, size), draw(rng, with_ones(X))
        shape = (rows or int(rng.integers(2, 4)), X.shape[1])
        if datasets.is_whole(X):
            X_new = designs.whole(rng, *shape)
        else:
            X_new = X.mean(axis=0) + 2 * np.abs(X).mean(axis=0) * rng.normal(size=shape)
        if alpha == beta or not datasets.ridge_is_stable(with_ones(X), y, alpha / beta):
            return None
        means = model(alpha, beta).fit(X, y).predict(X_new)
        is_clear = np.linalg.norm(means) > 1e-5 * np.abs(y).max()
        return (alpha, beta, X, y, X_new, task) if is_clear else None

    return complete


def integers(rng: Generator, X: Array) -> tuple[int, int]:
    return datasets.small_integer(rng), datasets.small_integer(rng)


KINDS = [
    "X is tall",
    "X is square",
    "X is wide",
    "X has one row",
    "X has one column",
    "X has a column of ones",
    "X has a constant column",
    "X has repeated rows",
    "X has a repeated column",
    "the columns are far from zero",
    "the columns are on different scales",
    "X has many rows",
]


def regimes(task: str) -> Regimes:
    shapes, case = designs.FULL_RANK | designs.RANK_DEFICIENT, partial(model_case, task)
    return over({kind: shapes[kind] for kind in KINDS}, case(precisions())) | {
        "X is small": problems(designs.scaled(0.02), case(precisions(high=1e-2))),
        "X is large": problems(designs.scaled(100), case(precisions(low=1e-6, high=1e-4))),
        "alpha and beta are integers": problems(designs.tall, case(integers)),
        "X holds whole numbers": problems(designs.whole, case(integers)),
        "the prior is weak": problems(designs.conditioned(30, 90), case(precisions(1, 1e-6, 1e-5))),
        "the prior is strong": problems(designs.tall, case(precisions(1, 1e2, 1e3))),
        "y and the noise are tiny": problems(designs.tall, case(precisions(1e12), size=1e-6)),
        "y and the noise are huge": problems(designs.tall, case(precisions(1e-12), size=1e6)),
        "X_new has one row": problems(designs.tall, case(precisions(), rows=1)),
        "X_new has many rows": problems(designs.tall, case(precisions(), rows=40)),
    }


def small_examples(task: str) -> Regimes:
    kinds = {
        "X has one column": designs.one_column(designs.whole),
        "X is tall": designs.whole,
        "X has a column of ones": designs.constant_column(designs.whole),
    }
    return by_hand(kinds, model_case(task, integers))


def plain_cases(task: str) -> Any:
    return problems(designs.whole, model_case(task, integers), columns=(1, 2), extra_rows=(1, 3))


for criterion, points, task in [
    ("the predictive means", 6, "predict"),
    ("the means and standard deviations, with return_std", 5, "predict with return_std"),
]:
    model.compare(
        criterion,
        points=points,
        cases=22,
        scale=0,
        given=regimes(task),
        examples=small_examples(task),
    )
model.compare(
    "fit returns the model itself",
    points=2,
    cases=2,
    given={"fit's result is checked": plain_cases("does fit return self?")},
)
model.compare(
    "each fit starts afresh, and affects no other model",
    points=2,
    cases=4,
    scale=0,
    given={
        "the model was fitted before": plain_cases("fit again"),
        "another model is fitted in between": plain_cases("fit another model"),
    },
)


@model.alternative
class InFunctionSpace:
    """The Gaussian process with this model's kernel."""

    def __init__(self, alpha: float, beta: float) -> None:
        self.alpha, self.beta = alpha, beta

    def fit(self, X: Array, y: Array) -> Self:
        self.X, self.y = X, y
        return self

    def predict(self, X: Array, return_std: bool = False) -> Any:
        own, cross = (self.X @ self.X.T + 1) / self.alpha, (self.X @ X.T + 1) / self.alpha
        gain = np.linalg.solve(own + np.eye(len(own)) / self.beta, cross)
        variances = (np.sum(X**2, axis=1) + 1) / self.alpha - np.sum(gain * cross, axis=0)
        return (self.y @ gain, np.sqrt(variances + 1 / self.beta)) if return_std else self.y @ gain


Model: Any = model.reference


class Composed(Model):  # type: ignore[misc]
    """The reference in steps, of which a mistake replaces one."""

    def features(self, X: Array) -> Array:
        return with_ones(X)

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return bayes_posterior(Phi, y, self.alpha, self.beta)

    def deviations(self, Phi: Array, cov: Array) -> Array:
        return np.asarray(np.sqrt(1 / self.beta + from_weights(Phi, cov)))

    def fit(self, X: Array, y: Array) -> Any:
        self.X = X
        self.posterior = self.update(self.features(X), y)
        return self

    def predict(self, X: Array, return_std: bool = False) -> Any:
        Phi, (mean, cov) = self.features(X), self.posterior
        return (Phi @ mean, self.deviations(Phi, cov)) if return_std else Phi @ mean


@model.mistake
def precisions_swapped(alpha: float, beta: float) -> Any:
    """You swap the two precisions: `alpha` belongs to the prior and `beta` to the noise."""
    return model(beta, alpha)


@model.mistake
def variances_for_precisions(alpha: float, beta: float) -> Any:
    """You treat `alpha` and `beta` as variances. They are precisions, which are one over the
    variances."""
    return model(1 / alpha, 1 / beta)


@model.mistake
def prior_variance_for_precision(alpha: float, beta: float) -> Any:
    """You use the prior's covariance where its precision belongs. It is precisions that add."""
    return model(1 / alpha, beta)


@model.mistake
def noise_variance_for_precision(alpha: float, beta: float) -> Any:
    """You treat `beta` as the noise's variance. It is a precision, which is one over that."""
    return model(alpha, 1 / beta)


@model.mistake
class no_intercept(Composed):
    """You never add the column of ones, so every fitted line goes through the origin. Unlike the
    functions before it, this class has an intercept."""

    def features(self, X: Array) -> Array:
        return X


@model.mistake
class ones_only_if_missing(Composed):
    """You skip the column of ones when `X` already has one. Add it whatever `X` holds."""

    def features(self, X: Array) -> Array:
        return X if np.all(self.X == 1, axis=0).any() else with_ones(X)


@model.mistake
class standardises_columns(Composed):
    """You standardise the columns, which changes what the prior says. Nothing is centred or
    scaled here."""

    def features(self, X: Array) -> Array:
        return with_ones((X - self.X.mean(axis=0)) / spread(self.X))


@model.mistake
class centres_columns(Composed):
    """You centre the columns, which moves the intercept and so changes what its prior says. Nothing
    is centred here."""

    def features(self, X: Array) -> Array:
        return with_ones(X - self.X.mean(axis=0))


@model.mistake
class intercept_by_centring(Composed):
    """You handle the intercept by centring, as scikit-learn does. That leaves it outside the prior
    and takes it for certain. Here it is a weight like any other, on a column of ones."""

    def features(self, X: Array) -> Array:
        return with_ones(X - self.X.mean(axis=0))

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        mean, cov = super().update(Phi[:, 1:], y - y.mean())
        return np.append(y.mean(), mean), np.pad(cov, (1, 0))


@model.mistake
class intercept_outside_the_prior(Composed):
    """You leave the intercept out of the prior, as ridge often does. Here the prior covers all
    `d + 1` weights."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        prior = self.alpha * np.diag(np.arange(Phi.shape[1]) > 0)
        cov = np.linalg.inv(prior + self.beta * Phi.T @ Phi)
        return self.beta * cov @ Phi.T @ y, cov


@model.mistake
class prior_on_every_entry(Composed):
    """Adding `alpha` to a matrix adds it to every entry. It belongs on the diagonal only."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        cov = np.linalg.inv(self.alpha + self.beta * Phi.T @ Phi)
        return self.beta * cov @ Phi.T @ y, cov


@model.mistake
class mean_without_beta(Composed):
    """The posterior mean is missing its factor `beta`."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return super().update(Phi, y / self.beta)


@model.mistake
class covariance_without_beta(Composed):
    """In the posterior's precision, the data's term is missing its factor `beta`."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return bayes_posterior(Phi, self.beta * y, self.alpha, 1)


@model.mistake
class posterior_without_beta(Composed):
    """`beta` plays no part in your posterior. It says how far the data is to be trusted, in both
    the covariance and the mean."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return bayes_posterior(Phi, y, self.alpha, 1)


@model.mistake
class ridge_inverse_for_covariance(Composed):
    """Your covariance is `beta` times too large. Ridge's inverse matrix gives the right mean, but
    it still has to be scaled by the noise's variance."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return bayes_posterior(Phi, y, self.alpha / self.beta, 1)


@model.mistake
class least_squares_mean(Composed):
    """Your weights are those of least squares. The prior pulls the posterior mean towards zero."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return np.linalg.pinv(Phi) @ y, super().update(Phi, y)[1]


@model.mistake
class ones_on_the_other_side(Composed):
    """`fit` and `predict` put the column of ones on different sides of `X`, so the weights meet the
    wrong columns."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return super().update(np.roll(Phi, 1, axis=1), y)


@model.mistake
class ones_last_in_fit(Composed):
    """`fit` puts the column of ones last and `predict` puts it first, so the weights meet the wrong
    columns."""

    def update(self, Phi: Array, y: Array) -> tuple[Array, Array]:
        return super().update(np.roll(Phi, -1, axis=1), y)


Deviations = Callable[[Array, Array, float], Array]


def mistake_in_deviations(deviations: Deviations) -> None:
    """Register `deviations(Phi, cov, beta)` as a model that is right in all else."""

    class Wrong(Composed):
        def deviations(self, Phi: Array, cov: Array) -> Array:
            return deviations(Phi, cov, self.beta)

    Wrong.__name__, Wrong.__doc__ = deviations.__name__, deviations.__doc__
    model.mistake(Wrong)


@mistake_in_deviations
def variance_for_deviation(Phi: Array, cov: Array, beta: float) -> Array:
    """With `return_std` you return variances. A standard deviation is the root of one."""
    return 1 / beta + from_weights(Phi, cov)


@mistake_in_deviations
def noise_left_out(Phi: Array, cov: Array, beta: float) -> Array:
    """Your standard deviation leaves out the noise. It is the uncertainty of the fitted curve,
    which gives a confidence interval for the mean. A new target scatters around that curve too."""
    return np.sqrt(from_weights(Phi, cov))


@mistake_in_deviations
def noise_only(Phi: Array, cov: Array, beta: float) -> Array:
    """Your standard deviation is that of the noise alone. The weights are uncertain too."""
    return np.full(len(Phi), beta**-0.5)


@mistake_in_deviations
def adds_deviations(Phi: Array, cov: Array, beta: float) -> Array:
    """You add two standard deviations. Add the variances, and take the root afterwards."""
    return np.asarray(beta**-0.5 + np.sqrt(from_weights(Phi, cov)))


@mistake_in_deviations
def noise_outside_the_root(Phi: Array, cov: Array, beta: float) -> Array:
    """You add the noise's variance after taking the root. It belongs under the root."""
    return np.asarray(1 / beta + np.sqrt(from_weights(Phi, cov)))


@mistake_in_deviations
def beta_as_variance(Phi: Array, cov: Array, beta: float) -> Array:
    """In `predict` you add `beta` as if it were the noise's variance. It is a precision."""
    return np.asarray(np.sqrt(beta + from_weights(Phi, cov)))


@mistake_in_deviations
def intercept_taken_for_certain(Phi: Array, cov: Array, beta: float) -> Array:
    """Your standard deviation leaves out the column of ones. The intercept is uncertain too."""
    return np.asarray(np.sqrt(1 / beta + from_weights(Phi[:, 1:], cov[1:, 1:])))


@mistake_in_deviations
def full_covariance(Phi: Array, cov: Array, beta: float) -> Array:
    """You return an `n × n` matrix, which pairs every row with every other. A row's variance pairs
    it only with itself, which is the diagonal."""
    return np.asarray(np.sqrt(1 / beta + Phi @ cov @ Phi.T))


@mistake_in_deviations
def two_deviations(Phi: Array, cov: Array, beta: float) -> Array:
    """You return the half-width of a prediction interval. Return one standard deviation."""
    return np.asarray(2 * np.sqrt(1 / beta + from_weights(Phi, cov)))


@model.mistake
class fit_returns_none(Composed):
    """`fit` does not return the model itself, so `model.fit(X, y).predict(X)` cannot work. End it
    by returning `self`."""

    def fit(self, X: Array, y: Array) -> None:
        super().fit(X, y)


@model.mistake
class always_returns_deviations(Composed):
    """`predict` always returns a pair. Unless `return_std` is set, return only the means."""

    def predict(self, X: Array, return_std: bool = False) -> Any:
        return super().predict(X, True)


@model.mistake
class never_returns_deviations(Composed):
    """`predict` ignores `return_std`. When it is set, return the standard deviations as well."""

    def predict(self, X: Array, return_std: bool = False) -> Any:
        return super().predict(X)


@model.mistake
class returns_deviations_only(Composed):
    """With `return_std` you return only the standard deviations. Return the means with them."""

    def predict(self, X: Array, return_std: bool = False) -> Any:
        return super().predict(X, True)[int(return_std)]


@model.mistake
class deviations_come_first(Composed):
    """With `return_std` you return the standard deviations first. The means come first."""

    def predict(self, X: Array, return_std: bool = False) -> Any:
        return super().predict(X, True)[::-1] if return_std else super().predict(X)


@model.mistake
class predicts_the_training_rows(Composed):
    """`predict` uses the rows that `fit` stored, not the `X` that it is given."""

    def predict(self, X: Array, return_std: bool = False) -> Any:
        return super().predict(self.X, return_std)


@model.mistake
class accumulates_fits(Composed):
    """A second `fit` builds on the first, taking its posterior for the prior. That is sequential
    learning. Here each `fit` starts again from the prior."""

    seen: tuple[tuple[Array, Array], ...] = ()

    def fit(self, X: Array, y: Array) -> Any:
        self.seen += ((X, y),)
        return super().fit(*map(np.concatenate, zip(*self.seen, strict=True)))


@model.mistake
class keeps_the_first_fit(Composed):
    """A second `fit` has no effect, because the first one's result is kept. Each `fit` should
    replace it."""

    def fit(self, X: Array, y: Array) -> Any:
        return self if hasattr(self, "posterior") else super().fit(X, y)


@model.mistake
class models_share_a_posterior(Composed):
    """Fitting one model changes another. The posterior is kept on the class, in a global or in a
    shared list or dictionary. Keep it on `self`."""

    shared: ClassVar[list[tuple[Array, Array]]] = []

    def fit(self, X: Array, y: Array) -> Any:
        self.shared[:] = [super().fit(X, y).posterior]
        return self

    def predict(self, X: Array, return_std: bool = False) -> Any:
        (self.posterior,) = self.shared
        return super().predict(X, return_std)
