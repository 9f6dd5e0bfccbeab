import numpy as np


def expected_mse(X: np.ndarray, sigma: float) -> float:
    r"""Return the expected squared error of the maximum-likelihood weights, as one number.

    When $y = Xw + \varepsilon$ and the noise has standard deviation $\sigma$, the estimate
    $\hat w$ misses the true weights by, on average,

    $$E\|\hat w - w\|^2 = \sigma^2 \operatorname{tr}\left((X^\top X)^{-1}\right)$$

    The trace equals $\sum_i 1/e_i$ over the $d$ eigenvalues $e_i$ of $X^\top X$, so the directions
    that the data barely explore matter most. `X` has full column rank.

    **Example.** For `X = [[1, 0], [0, 2], [0, 0]]` the eigenvalues are 1 and 4. With `sigma = 2`
    the expected error is $4 \cdot (1 + 1/4) = 5$.

    ```python
    >>> expected_mse(np.array([[1., 0.], [0., 2.], [0., 0.]]), 2)
    5.0

    ```
    """
    raise NotImplementedError
