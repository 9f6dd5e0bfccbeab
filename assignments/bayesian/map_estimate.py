import numpy as np


def map_estimate(X: np.ndarray, y: np.ndarray, sigma: float, gamma: float) -> np.ndarray:
    r"""Return the most probable weights given the data, with shape `(d,)`.

    The noise has standard deviation `sigma`, and the prior is $w \sim N(0, \gamma^2 I)$. So the
    maximum a posteriori (MAP) weights minimise:

    $$\frac{\|Xw - y\|^2}{2\sigma^2} + \frac{\|w\|^2}{2\gamma^2}$$

    This is ridge regression, for a penalty that you should work out. There is exactly one
    minimiser, even when `X` is wide or its columns are dependent.

    **Example.** For `X = [[1], [1]]`, `y = [4, 8]`, `sigma = 4` and `gamma = 2`, the derivative of
    the objective is $(2w - 12)/16 + w/4$, which is zero at $w = 2$.

    ```python
    >>> map_estimate(np.array([[1.], [1.]]), np.array([4., 8.]), 4, 2)
    array([2.])

    ```
    """
    raise NotImplementedError
