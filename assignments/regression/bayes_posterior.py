import numpy as np


def bayes_posterior(
    X: np.ndarray, y: np.ndarray, alpha: float, beta: float
) -> tuple[np.ndarray, np.ndarray]:
    r"""Return the posterior over the weights as `(mean, cov)`, with shapes `(d,)` and `(d, d)`.

    The prior is $w \sim N(0, \alpha^{-1} I)$ and the noise has variance $1/\beta$: `alpha` and
    `beta` are precisions, not variances. The posterior is Gaussian, with covariance $S$ and mean
    $m$ given by

    $$S = (\alpha I + \beta X^\top X)^{-1}$$

    $$m = \beta S X^\top y$$

    It exists for every `X`, including wide ones and those with dependent columns.

    **Example.** For `X = [[1], [1]]`, `y = [1, 3]`, `alpha = 2` and `beta = 3`, the posterior
    precision is $2 + 3 \cdot 2 = 8$. So $S = 1/8$ and $m = 3 \cdot 4 / 8 = 1.5$.

    ```python
    >>> bayes_posterior(np.array([[1.], [1.]]), np.array([1., 3.]), 2, 3)
    (array([1.5]), array([[0.125]]))

    ```
    """
    raise NotImplementedError
