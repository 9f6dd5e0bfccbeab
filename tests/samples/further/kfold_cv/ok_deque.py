import numpy as np
from collections import deque


def kfold_cv(X, y, lam, k):
    blocks = deque(np.array_split(np.column_stack([X, y]), k))
    errors = []
    for i in range(k):
        val = blocks.popleft()
        train = np.vstack(list(blocks))
        A, b = train[:, :-1], train[:, -1]
        w = np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ b)
        errors.append(np.mean((val @ np.append(w, -1)) ** 2))
        print(f"fold {i + 1}/{k}: {errors[-1]:.4f}")
        blocks.append(val)
    return sum(errors) / k
