import numpy as np

from autograder import Array, exercise


@exercise
def kfold_indices(n: int, k: int, seed: int) -> list[tuple[Array, Array]]:
    folds = np.array_split(np.random.default_rng(seed).permutation(n), k)
    return [(np.delete(np.arange(n), fold), fold) for fold in folds]
