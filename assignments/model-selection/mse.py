import numpy as np


def mse(y: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Return the mean squared error of the predictions `y_pred` for the targets `y`.

    Both have shape `(n,)`. There is no ½ and no square root:

    $$\frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    **Example.** For `y = [1, 5]` and `y_pred = [2, 2]`, the squared errors are 1 and 9.

    ```python
    >>> mse(np.array([1., 5.]), np.array([2., 2.]))
    5.0

    ```
    """
    raise NotImplementedError
