def laplace_lambda(sigma: float, b: float) -> float:
    r"""Return the lasso penalty $\lambda$ that corresponds to a Laplace prior of scale `b`.

    The noise has standard deviation `sigma`, and each weight independently has the prior density:

    $$p(w_j) = \frac{1}{2b} \exp\left(-\frac{|w_j|}{b}\right)$$

    For one $\lambda$, the MAP weights are those of `fit_lasso` in the regression assignment, which
    minimises the following. Other books and scikit-learn scale it differently.

    $$\frac{1}{2}\|Xw - y\|^2 + \lambda\|w\|_1$$

    **Example.** For `sigma = 3` and `b = 2`, the negative log-posterior is
    $\|Xw - y\|^2/18 + \|w\|_1/2$ plus a constant. Multiplying it by 9 does not move its minimum,
    and gives the lasso's objective with $\lambda = 4.5$.

    ```python
    >>> laplace_lambda(3, 2)
    4.5

    ```
    """
    raise NotImplementedError
