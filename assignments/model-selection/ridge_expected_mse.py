import numpy as np


def ridge_expected_mse(X: np.ndarray, w: np.ndarray, sigma: float, lam: float) -> float:
    r"""Return $E\|\hat w - w\|^2$, the expected squared error of the ridge weights $\hat w$.

    The targets are $y = Xw + \varepsilon$ for the fixed, true weights `w`. The noise is independent
    from row to row, with mean 0 and standard deviation `sigma`. With $e_1, \ldots, e_d$ the
    eigenvalues of $X^\top X$, the error is a variance plus a squared bias:

    $$\sigma^2 \sum_{i=1}^{d} \frac{e_i}{(e_i + \lambda)^2}
    + \lambda^2 \, \|(X^\top X + \lambda I)^{-1} w\|^2$$

    `X` may be wide or have dependent columns. Some notes give $\sigma^2 \sum_i 1/(e_i + \lambda)$
    instead. That is this error averaged over $w \sim N(0, (\sigma^2/\lambda) I)$, and is not the
    error for a fixed `w`.

    **Example.** For `X = [[1], [1]]`, `w = [3]`, `sigma = 2` and `lam = 2`, the only eigenvalue is
    2. The variance is $4 \cdot 2/16 = 0.5$ and the squared bias is $4 \cdot (3/4)^2 = 2.25$.

    ```python
    >>> ridge_expected_mse(np.array([[1.], [1.]]), np.array([3.]), 2, 2)
    2.75

    ```
    """
    raise NotImplementedError
