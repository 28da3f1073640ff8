"""Each topic is solved again from its printed statement alone, by other means."""

import math
import re

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import linear_model, metrics

from prhelpers import practice

SEEDS = range(200)


def numbers(text):
    return [float(x) for x in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def table(text, name):
    """The cells of the table row with that name."""
    return re.search(rf"^\| {re.escape(name)} \| (.*) \|$", text, re.MULTILINE)[1].split(" | ")


def row(text, name):
    return np.array([numbers(cell) for cell in table(text, name)]).squeeze()


def coin(text):
    k, n, a, b = numbers(text)
    posterior, grid = stats.beta(a + k, b + n - k), np.linspace(0, 1, 5001)
    return k / n, grid[posterior.pdf(grid).argmax()], posterior.mean()


def bias_variance(text):
    truth, noise, *predictions = numbers(text)
    total = np.mean([(p - truth - e) ** 2 for p in predictions for e in (-noise, noise)])
    return total - noise**2 - np.var(predictions), np.var(predictions), total


def generalization_bound(text):
    d, n, error, delta = numbers(text)
    epsilon = math.sqrt(math.log(d / delta) / (2 * n))
    return epsilon, error + epsilon


def perceptron_updates(text):
    model = linear_model.Perceptron(shuffle=False, tol=None, max_iter=2)
    model.fit(row(text, "x"), row(text, "y"))
    assert (row(text, "y") * model.decision_function(row(text, "x")) > 0).all()
    return *model.coef_[0], *model.intercept_


def dual_form(text):
    Z, alpha = np.c_[row(text, "x"), [1, 1, 1]] * row(text, "y")[:, None], np.zeros(3)
    for i in [0, 1, 2] * 10:
        alpha[i] += Z[i] @ (alpha @ Z) <= 0
    assert alpha.sum() == 4
    return *alpha, alpha @ Z[:, 2]


def mistake_bound(text):
    Z, line = np.c_[row(text, "x"), [1, 1, 1]] * row(text, "y")[:, None], numbers(text)[:3]
    radius, margin = max(map(np.linalg.norm, Z)), min(Z @ line) / np.linalg.norm(line)
    return radius**2, margin, (radius / margin) ** 2


def lp_neighbors(text):
    kinds = ["cityblock", "euclidean", "chebyshev"]
    lengths = [cdist([numbers(text)[:2]], row(text, "(x, y)"), kind)[0] for kind in kinds]
    assert all(np.sum(np.isclose(each, each.min())) == 1 for each in lengths)
    return ["ABC"[each.argmin()] for each in lengths]


def vote(text):
    lengths = abs(row(text, "x") - numbers(text)[0])
    assert len(set(lengths)) == len(lengths)
    classes = [label for _, label in sorted(zip(lengths, table(text, "class"), strict=True))]
    return [max(classes[:k], key=classes[:k].count) for k in (1, 3, 5)]


def tree_of(text):
    points = dict(zip(table(text, "point"), row(text, "(x, y)"), strict=True))

    def build(names, axis):
        names, middle = sorted(names, key=lambda name: points[name][axis]), len(names) // 2
        sides = names[:middle], names[middle + 1 :]
        return names and (names[middle], axis, *(build(side, 1 - axis) for side in sides))

    return points, build(points, 0)


def kd_build(text):
    return re.findall("[A-G]", str(tree_of(text)[1]))


def kd_search(text):
    (points, root), query, seen = tree_of(text), numbers(text)[:2], []

    def visit(name, axis, left, right):
        assert not left or table(text, name) == ["xy"[axis], left[0], right[0]]
        gap = query[axis] - points[name][axis]
        near, far = (left, right) if gap < 0 else (right, left)
        if near:
            visit(*near)
        seen.append(name)
        if far and abs(gap) < min(math.dist(query, points[each]) for each in seen):
            visit(*far)

    visit(*root)
    return seen


def interval(text):
    k, n = map(int, numbers(text)[:2])
    return tuple(stats.binomtest(k, n).proportion_ci(method="wilson"))


def stratified(text):
    n, k, priors = (row(text, name) for name in ("tested", "wrong", "prior"))
    return priors @ (k / n), math.sqrt((priors / n) ** 2 @ stats.binom.var(n, k / n))


def confusion(text):
    y, said = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], list(map(int, numbers(text))), axis=1)
    return np.mean(y != said), metrics.recall_score(y, said), metrics.precision_score(y, said)


def point632(text):
    pairs = zip(row(text, "rows drawn"), row(text, "wrong on"), strict=True)
    b1 = np.mean([np.mean([i in wrong for i in range(6) if i not in bag]) for bag, wrong in pairs])
    return b1, 0.368 / 6 + 0.632 * b1


def standard_error(text):
    splits, train, test, s = numbers(text)
    return math.sqrt(s * s / splits), math.sqrt(s * s / splits + s * s * test / train)


def permutation(text):
    observed, _, _, *shuffled = numbers(text)
    return np.mean(np.array([observed, *shuffled]) <= observed)


def cluster_indices(text):
    X, labels = np.array(numbers(text)[:5])[:, None], np.array([0, 0, 0, 1, 1])
    D, same = cdist(X, X), labels[:, None] == labels
    nearest = np.sort(D)[:, 1:3]
    assert (nearest[:, 0] < nearest[:, 1]).all()
    spread = math.sqrt((3 * X[:3].var() + 2 * X[3:].var()) / 5)
    strangers = np.sum(labels[D.argsort()[:, 1]] != labels)
    width = metrics.silhouette_samples(X, labels)[2]
    return spread, strangers, D[~same].min(), D[~same].min() / D[same].max(), width


def screening(text):
    found, cleared, share = numbers(text)[:3]
    weights = np.array([found, 1 - found, 1 - cleared, cleared]) * np.repeat([share, 1 - share], 2)
    scores = metrics.precision_score, metrics.f1_score, metrics.balanced_accuracy_score
    precision, f1, right = (f([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights) for f in scores)
    return precision, f1, 1 - right


def auc(text):
    return stats.mannwhitneyu(numbers(text)[:3], numbers(text)[3:7]).statistic / 12


def mcnemar(text):
    _, b, c, _ = map(int, numbers(text))
    return stats.binomtest(b, b + c).pvalue


def cover_count(text):
    def count(n, d):
        return 0 if d == 0 else 2 if n == 1 else count(n - 1, d) + count(n - 1, d - 1)

    n, d = numbers(text)
    return count(n, d + 1), count(n, d + 1) / 2**n


@pytest.mark.parametrize("topic", practice())
@pytest.mark.slow
def test_an_independent_answer_passes_and_every_slip_is_named(topic):
    statements = set()
    for seed in SEEDS:
        problem = practice(topic, random_state=seed)
        statements.add(problem.statement)
        answer = globals()[topic](problem.statement)
        words = isinstance(answer, list)
        problem.verify(answer if words else np.round(answer, 3))
        assert words or np.allclose(problem.answer(), answer, atol=2e-4)
        for slip, advice in problem.mistakes.items():
            with pytest.raises(AssertionError) as refusal:
                problem.verify(slip())
            assert str(refusal.value).endswith(advice)
    assert len(statements) >= 25
    assert practice(topic, random_state=seed).statement == problem.statement


def test_an_answer_may_come_in_any_container():
    line, tree = (practice(topic, random_state=0) for topic in ("perceptron_updates", "kd_build"))
    w1, w2, b = line.answer()
    line.verify((np.array([w1, w2]), b))
    for letters in [tree.answer().lower(), ", ".join(tree.answer()), tuple(tree.answer())]:
        tree.verify(letters)


def test_the_check_says_which_part_is_wrong_or_too_rough(outputs):
    problem = practice("interval", random_state=0)
    low, high = problem.answer()
    for answer in [..., low, (low, 0.99), (low + 0.003, high), "text", None, {}, (1j, object())]:
        problem.check(answer)
    blank, short, partly, rough, *odd = (data["text/plain"] for data, _ in outputs)
    assert blank.startswith("○")
    assert short.endswith("lower end, upper end.")
    assert partly.endswith("Check upper end. The rest is right.")
    assert "It is close" in rough
    assert all(message.startswith("✗") for message in odd)


def test_the_solution_ends_with_the_answer_and_problems_are_fresh(outputs):
    problem = practice("perceptron_updates")
    problem.solution()
    assert numbers(outputs[0][0]["text/markdown"])[-3:] == list(problem.answer())
    assert len({practice("kd_build").statement for _ in range(3)}) > 1
