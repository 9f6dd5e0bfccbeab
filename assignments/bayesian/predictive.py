import numpy as np


def predictive(
    X_new: np.ndarray, mean: np.ndarray, cov: np.ndarray, beta: float
) -> tuple[np.ndarray, np.ndarray]:
    r"""Return the pair `(means, variances)` of a new target at each row of `X_new`.

    The weights have the posterior $N(m, S)$, where $m$ is `mean` and $S$ is `cov`, and the noise
    has precision `beta`. `X_new` has shape `(n, d)`, and both results have shape `(n,)`. At a row
    $x$, the target is Gaussian:

    $$y \sim N\left(x^\top m,\; \frac{1}{\beta} + x^\top S x\right)$$

    The variance includes the noise. So a band of two standard deviations either side is a
    prediction interval for a new target, not a confidence interval for its mean.

    **Example.** For the one row $x = (1, 2)$, with `mean = [3, 1]`, `cov = [[2, -1], [-1, 1]]` and
    `beta = 4`, the mean is $3 + 2 = 5$. The variance is $1/4 + (2 - 2 - 2 + 4) = 2.25$.

    ```python
    >>> cov = np.array([[2., -1.], [-1., 1.]])
    >>> predictive(np.array([[1., 2.]]), np.array([3., 1.]), cov, 4)
    (array([5.]), array([2.25]))

    ```
    """
    raise NotImplementedError
