import numpy as np


def fit_ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    r"""Return the ridge-regression weights, with shape `(d,)`.

    They minimise the following, where $\lambda > 0$ is `lam`:

    $$\frac{1}{2}\|Xw - y\|^2 + \frac{\lambda}{2}\|w\|^2$$

    Every weight is penalised, and the squared error is a sum, not a mean. There is exactly one
    minimiser, even when `X` is wide or its columns are dependent.

    **Example.** For `X = [[1], [2]]`, `y = [2, 3]` and `lam = 3`, the derivative of the objective
    is $(w - 2) + 2(2w - 3) + 3w = 8w - 8$, which is zero at $w = 1$.

    ```python
    >>> fit_ridge(np.array([[1.], [2.]]), np.array([2., 3.]), 3)
    array([1.])

    ```
    """
    raise NotImplementedError
