import numpy as np


class BayesianLinearRegression:
    r"""Bayesian linear regression with an intercept, in the style of scikit-learn.

    `alpha` is the precision of the prior and `beta` is that of the noise. Both `fit` and `predict`
    put a column of ones in front of `X`, whatever it already holds. Call the result $\Phi$. The
    prior $N(0, I/\alpha)$ covers all $d + 1$ weights, the intercept too.

    `fit(X, y)` forgets any earlier fit, works out the posterior $N(m, S)$ and returns `self`:

    $$S = (\alpha I + \beta \Phi^\top \Phi)^{-1} \qquad m = \beta S \Phi^\top y$$

    `predict(X)` returns the predictive mean $\phi^\top m$ for each row $\phi$, with shape `(n,)`.
    `predict(X, return_std=True)` returns the pair `(means, standard deviations)`, where the
    standard deviation is $\sqrt{1/\beta + \phi^\top S \phi}$. You may call your own `predictive`.

    Two models must not affect each other.

    **Example.** With `alpha = 2` and `beta = 1`, fitting `X = [[-1], [1]]` and `y = [0, 4]` gives
    $S = I/4$ and $m = (1, 1)$. At $x = 2$ the mean is $1 + 2 = 3$ and the variance is
    $1 + (1 + 4)/4 = 1.5^2$.

    ```python
    >>> model = BayesianLinearRegression(2, 1).fit(np.array([[-1.], [1.]]), np.array([0., 4.]))
    >>> model.predict(np.array([[2.]]), return_std=True)
    (array([3.]), array([1.5]))

    ```
    """

    def __init__(self, alpha: float, beta: float) -> None:
        raise NotImplementedError

    def fit(self, X: np.ndarray, y: np.ndarray) -> "BayesianLinearRegression":
        raise NotImplementedError

    def predict(
        self, X: np.ndarray, return_std: bool = False
    ) -> np.ndarray | tuple[np.ndarray, np.ndarray]:
        raise NotImplementedError
