import numpy as np


def r2_score(y: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Return the coefficient of determination of the predictions `y_pred` for the targets `y`.

    Both have shape `(n,)`, and `y` is not constant. With $\bar y$ the mean of `y`:

    $$R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}$$

    The predictions can come from any model. Perfect ones score 1, always predicting $\bar y$ scores
    0, and doing worse than that scores below 0. You may call your own `mse`.

    **Example.** For `y = [1, 5]` and `y_pred = [2, 2]`, the squared errors sum to 10. The mean is
    3, and the squared distances from it sum to 8. So $R^2 = 1 - 10/8$.

    ```python
    >>> r2_score(np.array([1., 5.]), np.array([2., 2.]))
    -0.25

    ```
    """
    raise NotImplementedError
