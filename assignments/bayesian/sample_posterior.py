import numpy as np


def sample_posterior(
    mean: np.ndarray, cov: np.ndarray, size: int, rng: np.random.Generator
) -> np.ndarray:
    r"""Return `size` independent draws from $N(\text{mean}, \text{cov})$, with shape `(size, d)`.

    `mean` has shape `(d,)`, and `cov` is symmetric and positive definite. Take all your randomness
    from the NumPy generator `rng`, so that equally seeded generators give equal draws and a second
    call with the same generator gives new ones.

    Any method is right. Your draws are judged by their mean, their covariance, the shape of their
    histogram and their independence. The chance that right code fails is below one in a million.

    **Example.** Over many draws, the sample's mean and covariance come close to those asked for.

    ```python
    >>> cov = np.array([[4., 1.], [1., 2.]])
    >>> draws = sample_posterior(np.array([5., -3.]), cov, 10000, np.random.default_rng(0))
    >>> draws.shape
    (10000, 2)
    >>> draws.mean(axis=0).round()
    array([ 5., -3.])
    >>> np.cov(draws.T).round()
    array([[4., 1.],
           [1., 2.]])

    ```
    """
    raise NotImplementedError
