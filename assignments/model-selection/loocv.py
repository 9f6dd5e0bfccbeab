import numpy as np


def loocv(X: np.ndarray, y: np.ndarray, lam: float) -> float:
    r"""Return the leave-one-out mean squared error of ridge regression, as one number.

    With $w_{-i}$ the ridge weights fitted on every row but row $i$, with penalty `lam`:

    $$\frac{1}{n} \sum_{i=1}^{n} (y_i - x_i^\top w_{-i})^2$$

    Fitting $n$ times earns most of the points. The last criterion gives you 0.4 seconds for 600
    rows and 300 columns, which is far too little for 600 fits. One is enough: the fit on all the
    rows predicts $Hy$, where $H = X (X^\top X + \lambda I)^{-1} X^\top$ is the hat matrix, and
    leaving row $i$ out divides its residual by $1 - H_{ii}$.

    `X` has more rows than columns, and no leverage $H_{ii}$ exceeds 0.99.

    **Example.** For `X = [[1], [1]]`, `y = [2, 6]` and `lam = 1`, leaving out the first row gives
    $w = 3$ and an error of $-1$. Leaving out the second gives $w = 1$ and an error of 5. The mean
    of their squares is 13.

    ```python
    >>> round(loocv(np.array([[1.], [1.]]), np.array([2., 6.]), 1), 6)
    13.0

    ```
    """
    raise NotImplementedError
