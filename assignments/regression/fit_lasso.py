import numpy as np


def fit_lasso(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    r"""Return lasso weights, with shape `(d,)`.

    They minimise the following, where $\lambda > 0$ is `lam`:

    $$\frac{1}{2}\|Xw - y\|^2 + \lambda\|w\|_1$$

    Other texts leave out the half or divide the error by $n$; here neither is done. The columns
    of `X` are not normalised, and none is all zero.

    There is no closed form, so iterate. Your objective must be within 0.01% of the minimum, and
    weights that are clearly zero at the minimum must be below $10^{-5}$ in size. On our datasets
    it is enough to run 1,000 sweeps of cyclic coordinate descent, or 5,000 steps of ISTA with
    step $1/L$, where $L$ is the largest eigenvalue of $X^\top X$. You may stop early once no
    weight moves by $10^{-6}$, and there is time for either method even if you do not.

    **Example.** For `X = [[2, 0], [0, 1]]`, `y = [3, 1]` and `lam = 2`, the two weights separate.
    For $w_1 > 0$ the slope is $2(2w_1 - 3) + 2$, which is zero at $w_1 = 1$. At $w_2 = 0$ the
    error pulls with strength 1 and the penalty holds with strength 2, so $w_2$ stays at zero.

    ```python
    >>> fit_lasso(np.array([[2., 0.], [0., 1.]]), np.array([3., 1.]), 2)
    array([1., 0.])

    ```
    """
    raise NotImplementedError
