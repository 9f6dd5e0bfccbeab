import numpy as np


def bias_variance(predictions: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    r"""Return the pair `(squared bias, variance)` of a learning method, as two numbers.

    The method was trained $m$ times. `predictions` has shape `(m, n)`, and its entry $p_{ji}$ is
    what model $j$ predicts at test point $i$. `truth` has shape `(n,)` and holds the noise-free
    values $t_i$. With $\bar p_i$ the mean of the $m$ predictions at point $i$:

    $$\text{bias}^2 = \frac{1}{n} \sum_{i=1}^{n} (\bar p_i - t_i)^2 \qquad
    \text{variance} = \frac{1}{n} \sum_{i=1}^{n} \frac{1}{m} \sum_{j=1}^{m} (p_{ji} - \bar p_i)^2$$

    The variance divides by $m$, not $m - 1$, so the two add up to the mean squared error.

    **Example.** Two models predict `[1, 4]` and `[3, 8]`, and the truth is `[2, 3]`. The mean
    predictions are 2 and 6, so the squared biases are 0 and 9. The variances are 1 and 4.

    ```python
    >>> bias_variance(np.array([[1., 4.], [3., 8.]]), np.array([2., 3.]))
    (4.5, 2.5)

    ```
    """
    raise NotImplementedError
