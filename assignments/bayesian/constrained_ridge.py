import numpy as np


def constrained_ridge(X: np.ndarray, y: np.ndarray, theta: float) -> np.ndarray:
    r"""Return the least-squares weights within a budget $\theta > 0$, with shape `(d,)`.

    $$\text{minimise } \|Xw - y\|^2 \quad \text{subject to } \|w\|^2 \le \theta$$

    `X` has full column rank. If the least-squares weights are within the budget, they are the
    answer. If not, the answer is a ridge solution, and the norm of those falls as the penalty
    grows. The penalty that you need may be tiny, or in the thousands.

    Your $\|w\|^2$ may exceed $\theta$ by 0.01%, and your squared error may exceed the minimum by
    0.01%. The data is on tame scales, so a root-finder and a general optimiser such as SciPy's
    SLSQP both get there.

    **Example.** For `X = [[1], [1]]` and `y = [2, 4]`, least squares gives $w = 3$. With
    `theta = 4`, the nearest weight within the budget is 2. With `theta = 10`, 3 is allowed.

    ```python
    >>> constrained_ridge(np.array([[1.], [1.]]), np.array([2., 4.]), 4).round(3)
    array([2.])
    >>> constrained_ridge(np.array([[1.], [1.]]), np.array([2., 4.]), 10).round(3)
    array([3.])

    ```
    """
    raise NotImplementedError
