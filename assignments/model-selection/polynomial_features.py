import numpy as np


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    r"""Return the design matrix of a polynomial in `x`, with shape `(n, degree + 1)`.

    `x` has shape `(n,)`, and `degree` is zero or more. The row for $x_i$ holds its powers in
    increasing order, starting with $x_i^0 = 1$:

    $$(1,\; x_i,\; x_i^2,\; \ldots,\; x_i^{\text{degree}})$$

    **Example.** For `x = [2, -3]` and `degree = 2`, the rows are $(1, 2, 4)$ and $(1, -3, 9)$.

    ```python
    >>> polynomial_features(np.array([2., -3.]), 2)
    array([[ 1.,  2.,  4.],
           [ 1., -3.,  9.]])

    ```
    """
    raise NotImplementedError
