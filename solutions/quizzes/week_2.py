"""Ridge and lasso."""

from collections.abc import Sequence

import numpy as np

from autograder.quiz import (
    Choice,
    Choices,
    Line,
    Mistake,
    Number,
    Plot,
    TrueFalse,
    Vector,
    question,
    tex,
)

from ..bayesian.constrained_ridge import constrained_ridge
from ..model_selection.ridge_expected_mse import ridge_expected_mse
from ..regression.expected_mse import expected_mse
from ..regression.fit_lasso import fit_lasso
from ..regression.fit_ridge import fit_ridge
from .figures import (  # noqa: F401 (for the FAQ)
    diamond_against_contours,
    disc_against_contours,
    error_against_penalty,
    lasso_path,
    ridge_path,
)
from .working import (
    SOME_OF_FOUR,
    Claim,
    Row,
    Rows,
    Step,
    added,
    array,
    by_hand,
    claims,
    column,
    data,
    design,
    over,
    products,
    spot_the_bug,
    squares,
)

RESIDUALS = [[1, -1, 2], [2, 0, -2], [3, 1, 0], [1, 2, -3]]
WEIGHTS = [[2, -1], [3, -2], [-1, 4], [0.5, -2]]


@question(r=RESIDUALS, w=WEIGHTS, lam=[2, 3, 4])
def ridge_loss(r: Row, w: Row, lam: int) -> Number | None:
    r"""The weights $w = {{ w }}$ leave the residuals ${{ r }}$. What is this course's ridge loss
    for $\lambda = {{ lam }}$?
    """
    fit, size = np.dot(r, r), np.dot(w, w)
    loss = fit / 2 + lam * size / 2
    return by_hand(
        Number(
            loss,
            explanation=rf"$\|r\|^2 = {squares(r)} = {fit}$ and $\|w\|^2 = {tex(size)}$. Half of "
            rf"${fit} + {lam} \cdot {tex(size)}$ is ${tex(loss)}$.",
            mistakes=[
                Mistake(2 * loss, r"Both terms carry a half: $\|r\|^2/2 + \lambda\|w\|^2/2$."),
                Mistake(
                    fit / 2 + lam * size, r"Ridge's penalty is halved too: $\lambda\|w\|^2/2$."
                ),
                Mistake(fit / 2 + lam * np.sqrt(size) / 2, "The penalty is the squared norm."),
            ],
        )
    )


@question(r=RESIDUALS, w=WEIGHTS, lam=[2, 3, 4])
def lasso_loss(r: Row, w: Row, lam: int) -> Number | None:
    r"""The weights $w = {{ w }}$ leave the residuals ${{ r }}$. What is this course's lasso loss
    for $\lambda = {{ lam }}$?
    """
    fit, size = np.dot(r, r), np.abs(w).sum()
    loss = fit / 2 + lam * size
    return by_hand(
        Number(
            loss,
            explanation=rf"$\|r\|^2 = {squares(r)} = {fit}$ and $\|w\|_1 = {added(np.abs(w))} = "
            rf"{tex(size)}$, so the loss is ${fit}/2 + {lam} \cdot {tex(size)} = {tex(loss)}$.",
            mistakes=[
                Mistake(fit + lam * size, r"Some notes use $\|r\|^2$. Ours is $\|r\|^2/2$."),
                Mistake(fit / 2 + lam * sum(w), r"$\|w\|_1$ adds absolute values."),
                Mistake((fit + lam * size) / 2, "Unlike ridge's, the lasso's penalty has no half."),
            ],
        )
    )


@question(x=[[1, 2], [1, 1], [3, 1], [2, 2]], y=[[2, 4], [3, 1], [5, 5], [1, 3]], lam=[2, 3, 5])
def ridge_with_one_feature(x: Row, y: Row, lam: int) -> Number | None:
    r"""Fit ridge with $\lambda = {{ lam }}$ to the single feature $x = {{ x }}$ and
    $y = {{ y }}$. What is the weight?
    """
    (w,) = fit_ridge(column(x), array(y), lam)
    xy, xx = np.dot(x, y), np.dot(x, x)
    return by_hand(
        Number(
            w,
            explanation=rf"$x^\top y = {products(x, y)} = {xy}$ and $x^\top x = {xx}$, "
            f"so $w = {xy}/({xx} + {lam}) = {tex(w)}$.",
            mistakes=[
                Mistake(xy / xx, r"That is least squares. Ridge adds $\lambda$ to $x^\top x$."),
                Mistake(xy / (xx + 2 * lam), r"The derivative of $\lambda w^2/2$ is $\lambda w$."),
                Mistake((xy - lam) / xx, r"Taking $\lambda$ off the top is what the lasso does."),
            ],
        )
    )


@question(
    gram=[[[2, 1], [1, 2]], [[3, 1], [1, 1]], [[2, -1], [-1, 3]], [[4, 2], [2, 2]]],
    moments=[[4, 0], [5, 7], [3, -1], [8, 8], [6, 2]],
    lam=[1, 2],
)
def ridge_closed_form(gram: Rows, moments: Row, lam: int) -> Vector | None:
    r"""$X^\top X = {{ gram }}$ and $X^\top y = {{ moments }}$. What are the ridge weights for
    $\lambda = {{ lam }}$?
    """
    w = fit_ridge(*data(gram, moments), lam)
    (a, b), (_, c) = shifted = gram + lam * np.eye(2)
    return by_hand(
        Vector(
            w,
            explanation=rf"$X^\top X + \lambda I = {tex(shifted)}$ has the inverse "
            rf"${over(1, a * c - b * b)} {tex([[c, -b], [-b, a]])}$. "
            f"Applied to ${tex(moments)}$, it gives $w = {tex(w)}$.",
            mistakes=[
                Mistake(
                    np.linalg.pinv(array(gram) + lam) @ moments,
                    r"That adds $\lambda$ to every entry. It belongs on the diagonal only.",
                ),
                Mistake(np.linalg.solve(gram, moments), r"That is least squares: add $\lambda I$."),
                Mistake(moments / np.diag(shifted), "The entries off the diagonal count too."),
            ],
        )
    )


@question(norm=[2, 4, 5], moments=[[8, -1, -6], [1, 7, -5], [-9, 4, 1], [6, -10, -1]], lam=[2, 3])
def soft_thresholding(norm: int, moments: Row, lam: int) -> Vector | None:
    r"""Three orthogonal features have $X^\top X = {{ norm }} I$ and $X^\top y = {{ moments }}$.
    What are the lasso weights for $\lambda = {{ lam }}$?
    """
    w = fit_lasso(*data(norm * np.eye(3), moments), lam)
    b = array(moments)
    return by_hand(
        Vector(
            w,
            explanation=rf"Move each entry of $X^\top y$ towards zero by {lam}, and stop at zero: "
            f"${tex(w * norm)}$. Dividing by {norm} gives $w = {tex(w)}$.",
            mistakes=[
                Mistake(
                    b * (np.abs(b) > lam) / norm,
                    "That is hard thresholding. The lasso also shrinks the weights that it keeps.",
                ),
                Mistake((b - lam * np.sign(b)) / norm, "A weight stops at zero: it never crosses."),
                Mistake(b / (norm + lam), "That is ridge, which scales and gives no zeros."),
                Mistake(
                    np.sign(b) * np.maximum(np.abs(b) / norm - lam, 0),
                    r"Apply the threshold to $X^\top y$, before dividing.",
                ),
            ],
        )
    )


@question(
    X=[[[1, -2], [0, -1], [2, -3]], [[-2, 1], [-1, 1], [-3, 0]], [[1, 0], [1, -3], [0, -2]]],
    y=[[1, 2, 1], [2, 1, 3], [1, 3, 2], [3, 2, 1], [2, 2, 1], [1, 1, 2]],
)
def penalty_that_zeroes_everything(X: Rows, y: Row) -> Number | None:
    r"""For $X = {{ X }}$ and $y = {{ y }}$, what is the smallest $\lambda$ at which every lasso
    weight is zero?
    """
    moments = array(X).T @ y
    lam = np.abs(moments).max()
    return by_hand(
        Number(
            lam,
            explanation=rf"At $w = 0$ the residuals are $y$, and $X^\top y = {tex(moments)}$. Zero "
            rf"is optimal once $\lambda$ reaches the largest of these in size, ${tex(lam)}$.",
            mistakes=[
                Mistake(moments.max(), r"The size of $x_j^\top y$ counts, whatever its sign."),
                Mistake(lam / len(y), r"That is scikit-learn's $\alpha$. Our loss has no $1/n$."),
                Mistake(
                    2 * lam, r"That is for the loss $\|r\|^2 + \lambda\|w\|_1$. Ours has a half."
                ),
            ],
        )
    )


@question(n=[20, 50, 100, 200], penalty=[0.1, 0.4, 0.5, 3], from_library=[True, False])
def lasso_scalings(n: int, penalty: float, from_library: bool) -> Number | None:
    r"""With $n = {{ n }}$ observations, {% if from_library %}scikit-learn minimises
    $\|r\|^2/(2n) + {{ penalty }}\|w\|_1${% else %}a textbook minimises
    $\|r\|^2 + {{ penalty }}\|w\|_1${% endif %}. Which $\lambda$ in our
    $\frac{1}{2}\|r\|^2 + \lambda\|w\|_1$ gives the same weights?
    """
    scale = n if from_library else 0.5
    return by_hand(
        Number(
            penalty * scale,
            explanation=f"Multiply the whole loss by ${tex(scale)}$, which moves no minimum. The "
            rf"first term becomes ours, and $\lambda = {tex(scale)} \cdot {penalty} = "
            f"{tex(penalty * scale)}$.",
            mistakes=[
                Mistake(penalty, "The first terms differ in scale, so the penalties must too."),
                Mistake(penalty / scale, "Scale the penalty the same way as the first term."),
                Mistake(2 * n * penalty, r"Match the first term to $\|r\|^2/2$, with its half."),
            ],
        )
    )


@question(
    x=[[1, 2, 0], [2, -1, 1], [1, 1, -1]], y=[[1, -3, 2], [2, 1, -1], [-1, 2, 5]], gap=[-1, 1]
)
def exactly_zero(x: Row, y: Row, gap: int) -> TrueFalse | None:
    r"""True or false: with the single feature $x = {{ x }}$, $y = {{ y }}$ and
    $\lambda = {{ lam }}$, the lasso weight is exactly zero.
    """
    xy = np.dot(x, y)
    lam = abs(xy) + gap / 2
    if lam <= 0:
        return None
    (w,) = fit_lasso(column(x), array(y), lam)
    return TrueFalse(
        w == 0,
        given={"lam": lam},
        explanation=rf"$x^\top y = {products(x, y)} = {xy}$, whose size is "
        rf"{'below' if w == 0 else 'above'} $\lambda = {tex(lam)}$. So $w = {tex(w)}$.",
        mistakes=[
            Mistake(w != 0, r"Compare $\lambda$ with the size of $x^\top y$, not with the weight.")
        ],
    )


@question(norm=[2, 4, 6, 8], moment=[12, 24], true=SOME_OF_FOUR)
def shrinkage_or_sparsity(norm: int, moment: int, true: Sequence[int]) -> Choices:
    r"""A single feature has $x^\top x = {{ norm }}$ and $x^\top y = {{ moment }}$.
    Which statements are true?
    """
    X, y = data([[norm]], [moment])
    small, large = 2, 2 * moment - norm
    return claims(
        true,
        Claim(
            rf"At $\lambda = {small}$, ridge gives @",
            fit_ridge(X, y, small)[0],
            moment / norm,
            rf"Ridge shrinks at every $\lambda$: ${moment}/({norm} + {small})$.",
        ),
        Claim(
            rf"At $\lambda = {large}$, ridge gives @",
            fit_ridge(X, y, large)[0],
            0,
            f"Ridge never reaches zero: ${moment}/({norm} + {large})$.",
        ),
        Claim(
            rf"At $\lambda = {small}$, the lasso gives @",
            fit_lasso(X, y, small)[0],
            moment / norm,
            f"The lasso shrinks what it keeps: $({moment} - {small})/{norm}$.",
        ),
        Claim(
            rf"At $\lambda = {large}$, the lasso gives @",
            fit_lasso(X, y, large)[0],
            (moment - large) / norm,
            rf"The weight stays at zero from $\lambda = {moment}$ on.",
        ),
    )


@question(e=[1, 2, 3, 4, 6, 8], lam=[1, 2, 4], w=[1, 2, 3], sigma=[1, 2, 3])
def expected_error_of_ridge(e: int, lam: int, w: int, sigma: int) -> Number | None:
    r"""A single feature has $x^\top x = {{ e }}$, the true weight is {{ w }}, and the noise has
    standard deviation {{ sigma }}. What is $E(\hat{w} - w)^2$ for ridge with $\lambda = {{ lam }}$?
    """
    error = ridge_expected_mse(design([[e]]), array([w]), sigma, lam)
    below = (e + lam) ** 2
    return by_hand(
        Number(
            error,
            explanation=rf"With $e = {e}$, the variance is $\sigma^2 e/(e + \lambda)^2 = "
            rf"{over(sigma**2 * e, below)}$ and the "
            rf"squared bias is $\lambda^2 w^2/(e + \lambda)^2 = "
            f"{over((lam * w) ** 2, below)}$. Together they make ${tex(error)}$.",
            mistakes=[
                Mistake(
                    sigma**2 / (e + lam),
                    r"$\sigma^2/(e + \lambda)$ averages over a prior on $w$. Here $w$ is fixed, "
                    "and the bias depends on it.",
                ),
                Mistake(sigma**2 * e / below, "That is the variance alone. Add the squared bias."),
                Mistake(sigma**2 / e, "That is the error of the MLE, without a penalty."),
            ],
        )
    )


@question(e=[1, 2, 4, 5], w=[2, 3], setting=[(2, 1), (3, 1), (1, 4), (1, 8)])
def ridge_against_the_MLE(e: int, w: int, setting: tuple[int, int]) -> TrueFalse:
    r"""A single feature has $x^\top x = {{ e }}$, the true weight is {{ w }}, and
    $\sigma = {{ setting[0] }}$. True or false: ridge with $\lambda = {{ setting[1] }}$ has a
    smaller expected squared error in the weight than the MLE.
    """
    sigma, lam = setting
    X = design([[e]])
    ridge, mle = ridge_expected_mse(X, array([w]), sigma, lam), expected_mse(X, sigma)
    better = bool(ridge < mle - 1e-9)
    return TrueFalse(
        better,
        explanation=rf"With $e = {e}$, ridge has $(\sigma^2 e + \lambda^2 w^2)/(e + \lambda)^2 = "
        rf"{over(sigma**2 * e + (lam * w) ** 2, (e + lam) ** 2)} \approx {ridge:.2f}$. "
        rf"The MLE has $\sigma^2/e = {tex(mle)}$.",
        mistakes=[
            Mistake(False, "Ridge is biased, but here it saves more variance than that costs.")
            if better
            else Mistake(
                True, r"Ridge wins for a small enough $\lambda$, not for every $\lambda$."
            ),
        ],
    )


@question(moments=[[8, -4, 2], [-6, 2, 10], [4, 10, -8], [2, -8, 6], [-10, 6, 4]], lam=[3, 5, 7, 9])
def read_the_path(moments: Row, lam: int) -> Number | None:
    r"""The plot shows three lasso weights against $\lambda$. What is $\|w\|_1$ at
    $\lambda = {{ lam }}$? Each weight there is a whole number.
    """
    X, y = data(np.eye(3), moments)
    lams = np.arange(11)
    path = np.array([moments, *(fit_lasso(X, y, float(each)) for each in lams[1:])])
    w = path[lam]
    size = np.abs(w).sum()
    if size == 0:
        return None
    lines = [Line(lams, path[:, j], f"weight {j + 1}") for j in range(3)]
    mistakes = [Mistake(np.abs(moments).sum(), r"That is at $\lambda = 0$, before any shrinking.")]
    if w.min() < 0:
        mistakes.append(Mistake(w.sum(), r"$\|w\|_1$ adds absolute values."))
    return by_hand(
        Number(
            size,
            figure=Plot("Three lasso weights against λ.", lines, x_label="λ", y_label="weight"),
            explanation=rf"At $\lambda = {lam}$ the weights are ${tex(w)}$, so "
            rf"$\|w\|_1 = {added(np.abs(w))} = {tex(size)}$.",
            mistakes=mistakes,
        )
    )


@question(mle=[[3, 4], [-4, 3], [6, 8], [8, -6], [0.6, 0.8]], theta=[4, 9, 16, 0.25])
def nearest_in_the_disc(mle: Row, theta: float) -> Vector | None:
    r"""$X^\top X = I$ and the least-squares weights are ${{ mle }}$. Which weights fit best
    subject to $\|w\|^2 \le {{ theta }}$?
    """
    w = constrained_ridge(np.eye(2), array(mle), theta)
    length, radius = np.hypot(mle[0], mle[1]), np.sqrt(theta)
    if length <= radius:
        step = "The fit is already inside, so the constraint changes nothing"
        mistake = Mistake(
            array(mle) * radius / length,
            "That is on the edge of the disc. The bound is only an upper limit.",
        )
    else:
        step = f"The nearest point of the disc is the fit times ${over(radius, length)}$"
        mistake = Mistake(
            array(mle) * theta / length, "The bound is on the squared norm: the radius is its root."
        )
    return by_hand(
        Vector(
            w,
            explanation="The contours are circles around the least-squares fit, so the nearest "
            f"allowed point is the best. The fit has norm ${tex(length)}$ and the disc has radius "
            f"${tex(radius)}$. {step}: $w = {tex(w)}$.",
            mistakes=[mistake],
        )
    )


@question(mle=[[5, 2], [4, -3], [-1, 5], [3, 6], [-6, -2], [5, 4]], bound=[1, 2, 3, 4])
def nearest_in_the_diamond(mle: Row, bound: int) -> Vector | None:
    r"""$X^\top X = I$ and the least-squares weights are ${{ mle }}$. Which weights fit best
    subject to $|w_1| + |w_2| \le {{ bound }}$?
    """
    sizes = np.abs(mle)
    lam = max((sizes.sum() - bound) / 2, sizes.max() - bound)
    w = fit_lasso(np.eye(2), array(mle), float(lam))
    return by_hand(
        Vector(
            w,
            explanation="The lasso moves both weights towards zero by the same amount, and stops "
            f"each at zero. An amount of ${tex(lam)}$ brings their sizes to a sum of {bound}: "
            f"$w = {tex(w)}$, {'on an edge' if w.all() else 'a corner'} of the diamond.",
            mistakes=[
                Mistake(
                    array(mle) * bound / sizes.sum(),
                    "Scaling finds the nearest point of a disc. For the diamond, subtract.",
                )
            ],
        )
    )


@question(d=[20, 40, 50, 80, 200], case=range(3))
def which_method(d: int, case: int) -> Choice:
    """You have {{ n }} observations of {{ d }} features. {{ need }} Which method suits best?"""
    n, need, right, because = [
        (
            100 * d,
            "The features are nearly uncorrelated, and the weights must be unbiased.",
            "Least squares",
            f"With {100 * d} rows for {d} weights the variance is small. Any penalty adds bias.",
        ),
        (
            d // 2,
            "The features are strongly correlated, and each is thought to matter a little.",
            "Ridge",
            f"{d // 2} rows cannot fix {d} weights, so a penalty is needed. Ridge shares weight "
            "among correlated features and keeps them all.",
        ),
        (
            d // 2,
            f"About {d // 10} of the features matter, and you want to stop measuring the rest.",
            "Lasso",
            f"Only the lasso sets weights to exactly zero, so it can drop the other {d - d // 10}.",
        ),
    ][case]
    drawbacks = {
        "Least squares": "With fewer rows than features, it fits the noise exactly.",
        "Ridge": "Ridge biases every weight towards zero, yet drops no feature.",
        "Lasso": "The lasso biases the weights, and drops features that may all matter.",
    }
    return Choice(
        right,
        given={"n": n, "need": need},
        explanation=because,
        mistakes=[Mistake(method, why) for method, why in drawbacks.items() if method != right],
    )


STANDARDISING = [
    Step(
        "mean = X.mean(axis=0)",
        "averages down each column",
        "mean = X.mean()",
        "Without an axis, all the features share one mean.",
    ),
    Step(
        "scale = X.std(axis=0)",
        "takes the standard deviation of each column",
        "scale = X.var(axis=0)",
        "That is the variance, which is in squared units.",
    ),
    Step(
        "z = (new - mean) / scale",
        "centres first and then scales",
        "z = new - mean / scale",
        "Without the brackets, only the mean is divided.",
    ),
    Step(
        "prediction = z @ w",
        "applies the weights to the standardised row",
        "prediction = new @ w",
        "The weights were fitted to standardised features, but meet raw ones.",
    ),
]


@question(new=[[7, 5], [5, 25], [1, 20], [9, 30], [3, 35]], broken=range(4))
def bug_in_standardising(new: Row, broken: int) -> Choice | None:
    """A penalised model with $w = (2, 1)$ was fitted to the standardised columns of
    $X = {{ [[1, 10], [5, 20]] }}$. For the row `new` $= {{ new }}$, `prediction` should be
    ${{ wanted }}$ but is ${{ got }}$. Which line is wrong?

    {{ listing }}
    """
    X = array([[1, 10], [5, 20]])
    return spot_the_bug(STANDARDISING, broken, X=X, new=array(new), w=array([2, 1]))
