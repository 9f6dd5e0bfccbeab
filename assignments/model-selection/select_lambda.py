import numpy as np


def select_lambda(X: np.ndarray, y: np.ndarray, lams: list[float], k: int) -> float:
    r"""Return the entry of `lams` with the least $k$-fold cross-validation error.

    `lams` is a list of ridge penalties in no particular order. Return the penalty itself, not its
    position. Where several tie within rounding, any of them is right.

    The error is that of `kfold_cv` in the regression assignment, so **do not shuffle** and do not
    use `kfold_indices`. Cut the rows, in their given order, into $k$ contiguous folds
    $F_1, \ldots, F_k$, of which the first `n % k` have one row more than the rest. With $w_j$ the
    ridge weights fitted on the rows outside $F_j$, the error is:

    $$\frac{1}{k} \sum_{j=1}^{k} \frac{1}{|F_j|} \sum_{i \in F_j} (x_i^\top w_j - y_i)^2$$

    **Example.** Take `X = [[1], [1]]`, `y = [2, 6]` and `k = 2`. With a penalty of 1, the two rows
    are predicted as 3 and 1, for an error of $(1 + 25)/2 = 13$. With a penalty of 3 they are
    predicted as 1.5 and 0.5, for an error of $(0.25 + 30.25)/2 = 15.25$. So 1 is better.

    ```python
    >>> select_lambda(np.array([[1.], [1.]]), np.array([2., 6.]), [3.0, 1.0], 2)
    1.0

    ```
    """
    raise NotImplementedError
