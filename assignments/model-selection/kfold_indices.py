import numpy as np


def kfold_indices(n: int, k: int, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    r"""Split the rows $0, \ldots, n - 1$ at random for $k$-fold cross-validation.

    Return $k$ pairs `(train, validation)` of integer index arrays, where $2 \le k \le n$. Any
    answer with these properties is right:

    - Every row is in exactly one validation set.
    - The validation sets differ in size by at most one.
    - Each `train` holds every row that is not in its `validation`, once.
    - The rows are shuffled before they are split, so that neighbours are no more likely to share a
      validation set than any other two rows.
    - The same `seed` gives the same split every time, and another `seed` gives another split.
      `seed` is a whole number from 0 to $2^{31}$.

    The order of the indices within an array does not matter.

    **Example.** For `n = 5` and `k = 2`, one right answer is
    `[([1, 2], [4, 0, 3]), ([0, 3, 4], [2, 1])]`. Whatever yours is, this holds:

    ```python
    >>> pairs = list(kfold_indices(5, 2, 0))
    >>> sorted(len(validation) for train, validation in pairs)
    [2, 3]
    >>> np.sort(np.concatenate([validation for train, validation in pairs]))
    array([0, 1, 2, 3, 4])

    ```
    """
    raise NotImplementedError
