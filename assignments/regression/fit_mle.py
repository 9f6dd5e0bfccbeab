import numpy as np


def fit_mle(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    r"""Return the maximum-likelihood weights of the linear model, with shape `(d,)`.

    When $y = Xw + \varepsilon$ and the noise is Gaussian, the likelihood is greatest where the
    squared error is least:

    $$\hat w = \operatorname{argmin}_w \; \|Xw - y\|^2$$

    If the columns of `X` are dependent, as they are whenever $d > n$, many $w$ share the least
    error. Return the one with the least norm $\|w\|$.

    **Example.** For `X = [[1, 0], [1, 1], [1, 2]]` and `y = [1, 1, 4]`, setting the gradient to
    zero gives $3w_1 + 3w_2 = 6$ and $3w_1 + 5w_2 = 9$. In the second call every $w$ with
    $w_1 + w_2 = 4$ fits exactly, and the shortest one shares the work equally.

    ```python
    >>> fit_mle(np.array([[1., 0.], [1., 1.], [1., 2.]]), np.array([1., 1., 4.]))
    array([0.5, 1.5])
    >>> fit_mle(np.array([[1., 1.]]), np.array([4.]))
    array([2., 2.])

    ```
    """
    raise NotImplementedError
