import numpy as np


def kfold_cv(X: np.ndarray, y: np.ndarray, lam: float, k: int) -> float:
    r"""Return the $k$-fold cross-validation error of ridge regression, as one number.

    Cut the rows, in their given order and without shuffling, into $k$ contiguous folds
    $F_1, \ldots, F_k$, where $2 \le k \le n$. The first `n % k` folds have one row more than the
    rest. For each fold, fit ridge weights $w_j$ on all the other rows, with penalty `lam` as in
    `fit_ridge`. Return the mean over folds of each fold's mean squared error:

    $$\frac{1}{k} \sum_{j=1}^{k} \frac{1}{|F_j|} \sum_{i \in F_j} (x_i^\top w_j - y_i)^2$$

    You may call your own `fit_ridge`.

    **Example.** For `X = [[1], [1], [1]]`, `y = [1, 5, 4]`, `lam = 1` and `k = 2`, the first fold
    is the first two rows. Fitting on the last row gives $w_1 = 2$, with error $(1 + 9)/2 = 5$ on
    that fold. Fitting on the first two gives $w_2 = 2$, with error 4 on the last row. The mean of
    5 and 4 is 4.5.

    ```python
    >>> kfold_cv(np.array([[1.], [1.], [1.]]), np.array([1., 5., 4.]), 1, 2)
    4.5

    ```
    """
    raise NotImplementedError
