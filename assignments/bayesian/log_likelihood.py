import numpy as np


def log_likelihood(X: np.ndarray, y: np.ndarray, w: np.ndarray, sigma: float) -> float:
    r"""Return the natural logarithm of the likelihood of the weights `w`, constants included.

    Each $y_i$ is Gaussian with mean $x_i^\top w$ and standard deviation `sigma`, so the likelihood
    is:

    $$p(y \mid X, w) = \prod_{i=1}^{n} \frac{1}{\sqrt{2\pi\sigma^2}}
    \exp\left(-\frac{(y_i - x_i^\top w)^2}{2\sigma^2}\right)$$

    The likelihood itself is often too small for a float, so take the logarithm on paper first.

    **Example.** For `X = [[1], [2]]`, `y = [3, 2]`, `w = [1]` and `sigma = 2`, the residuals are 2
    and 0. The likelihood is $e^{-1/2} / (8\pi)$, and its logarithm is $-1/2 - \ln 8\pi$.

    ```python
    >>> round(log_likelihood(np.array([[1.], [2.]]), np.array([3., 2.]), np.array([1.]), 2), 4)
    -3.7242

    ```
    """
    raise NotImplementedError
