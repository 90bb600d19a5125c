from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import spatial, stats
from sklearn import metrics
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier

import mlreference as ml
from grader.problems.library import bundled_library
from mlreference.generators import seeded
from mlreference.mistakes import compute_with
from mlreference.strategies import tables
from samples import FIVE_DAYS, PLAY_TENNIS

numbers = st.lists(st.integers(-20, 20), min_size=2, max_size=8)


def test_id3_grows_mitchells_tree():
    tree = ml.id3(PLAY_TENNIS, "Play")
    sunny, rain = {"Humidity": {"High": "No", "Normal": "Yes"}}, {"Wind": {"Weak": "Yes", "Strong": "No"}}
    assert tree == {"Outlook": {"Sunny": sunny, "Overcast": "Yes", "Rain": rain}}
    assert (ml.leaf_count(tree), ml.tree_depth(tree), ml.tree_error(tree, PLAY_TENNIS, "Play")) == (5, 2, 0)
    assert ml.tree_error(ml.id3(PLAY_TENNIS, "Play", 1), PLAY_TENNIS, "Play") == approx(4 / 14)


def as_dict(fitted, node=0):
    tree = fitted.tree_
    if tree.children_left[node] < 0:
        return str(fitted.classes_[tree.value[node].argmax()])
    below = (as_dict(fitted, tree.children_left[node]), as_dict(fitted, tree.children_right[node]))
    return {
        "xy"[tree.feature[node]]: {
            f"{side} {tree.threshold[node]:.3f}": sub for side, sub in zip(("<=", ">"), below, strict=True)
        }
    }


@pytest.mark.parametrize("seed", range(8))
def test_scikit_learns_trees_are_among_id3s_at_each_depth(seed):
    rows = seeded(str(seed), lambda: ml.noisy_points(30))
    points, labels = ml.points_of(rows, "Class"), ml.column(rows, "Class")
    for depth in (1, 2, 3, None):
        fitted = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=seed).fit(points, labels)
        assert ml.is_id3_tree(as_dict(fitted), rows, "Class", depth)
        assert [ml.predict(as_dict(fitted), row) for row in rows] == list(fitted.predict(points))
    for point in ml.depth_curve(rows, rows[:9], "Class", [1, 2, 3]):
        tree = ml.id3(rows, "Class", point["Depth"])
        assert (point["Training error"], point["Test error"]) == (
            ml.tree_error(tree, rows, "Class"),
            ml.tree_error(tree, rows[:9], "Class"),
        )


def test_the_best_threshold_of_mitchells_temperatures():
    rows = ml.with_column([{"T": t} for t in (40, 48, 60, 72, 80, 90)], "y", "NNYYYN")
    assert ml.best_thresholds(rows, "T", "y") == [54]


@given(tables(classes=2, max_rows=5))
def test_the_boundaries_agree_with_a_search_of_all_hypotheses(rows):
    names = [name for name in rows[0] if name != "y"]
    assume(any(row["y"] == "Yes" for row in rows))

    def accepts(h, values):
        return all(a in ("?", b) for a, b in zip(h, values, strict=True))

    everything = product(*(["?", *{row[name] for row in rows}] for name in names))
    fits = {h for h in everything if all(accepts(h, [r[n] for n in names]) == (r["y"] == "Yes") for r in rows)}
    assert set(map(tuple, ml.version_space(rows, "y"))) == fits
    assert set(map(tuple, ml.general_boundary(rows, "y"))) == {
        h for h in fits if not any(g != h and accepts(g, h) for g in fits)
    }
    assert set(map(tuple, ml.specific_boundary(rows, "y"))) == {
        h for h in fits if not any(s != h and accepts(h, s) for s in fits)
    }


def test_mitchells_version_space_and_its_collapse():
    assert ml.specific_boundary(FIVE_DAYS[:4], "Play") == [["Sunny", "Warm", "?", "Strong", "?", "?"]]
    assert (len(ml.general_boundary(FIVE_DAYS[:4], "Play")), len(ml.version_space(FIVE_DAYS[:4], "Play"))) == (2, 6)
    assert ml.version_space([*FIVE_DAYS, {**FIVE_DAYS[0], "Play": "No"}], "Play") == []


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2), st.sampled_from("abc")), min_size=1, max_size=7), st.data()
)
def test_knn_gives_every_label_that_some_tie_break_does(rows, data):
    points, labels, k = [row[:2] for row in rows], [row[2] for row in rows], data.draw(st.integers(1, len(rows)))
    far = [spatial.distance.euclidean(point, (1, 1)) for point in points]
    nearest = [some for some in combinations(range(len(rows)), k) if sorted(far[i] for i in some) == sorted(far)[:k]]
    votes = [Counter(labels[i] for i in some) for some in nearest]
    assert set(ml.knn(points, labels, (1, 1), k)) == {
        label for v in votes for label in v if v[label] == max(v.values())
    }
    assert KNeighborsClassifier(k).fit(points, labels).predict([(1, 1)])[0] in ml.knn(points, labels, (1, 1), k)
    assert ml.distance(points[0], (1, 1)) == approx(far[0])


def test_the_k_curve_agrees_with_scikit_learn():
    train, test = seeded("k", lambda: (ml.noisy_points(25), ml.noisy_points(15)))
    data = [(ml.points_of(rows, "Class"), ml.column(rows, "Class")) for rows in (train, test)]
    for row in ml.k_curve(train, test, "Class", [1, 3, 5]):
        fitted = KNeighborsClassifier(row["k"]).fit(*data[0])
        assert [row["Training error"], row["Test error"]] == approx([1 - fitted.score(*each) for each in data])


@given(st.integers(2, 40), st.integers(2, 10))
def test_folds_agree_with_scikit_learn(n, k):
    assume(k <= n)
    assert ml.folds(n, k) == [list(test) for _, test in KFold(k).split(range(n))]
    assert ml.are_folds([test.tolist() for _, test in KFold(k, shuffle=True, random_state=0).split(range(n))], n, k)
    assert not ml.are_folds([[0] * size for size in ml.fold_sizes(n, k)], n, k)


@given(numbers, st.integers(-20, 20))
def test_scaling_bias_and_variance(values, truth):
    assume(min(values) < max(values))
    assert ml.scaled(truth, values, [99]) == approx(
        MinMaxScaler().fit([[v] for v in values]).transform([[truth]])[0, 0]
    )
    assert (ml.model_variance(values, truth), ml.cv_score(values)) == approx((np.var(values), np.mean(values)))
    total = ml.total_error(ml.bias_squared(values, truth), ml.model_variance(values, truth), 0)
    assert total == approx(metrics.mean_squared_error([truth] * len(values), values))
    assert (ml.penalty(values, 1), ml.penalty(values)) == approx(
        (np.linalg.norm(values, 1), np.linalg.norm(values) ** 2)
    )


def test_ridge_regression_minimises_the_penalised_objective():
    x, y = np.array([[1, 2], [2, 0], [3, 5], [0, 1]]), np.array([3, 1, 8, 2])
    best = Ridge(alpha=2, fit_intercept=False).fit(x, y).coef_
    objectives = [
        ml.penalised(((x @ w - y) ** 2).sum(), list(w), 2)
        for w in best + np.array(list(product([0, 0.01, -0.01], repeat=2)))
    ]
    assert np.argmin(objectives) == 0


@given(st.integers(1, 25), st.floats(0, 1), st.lists(st.integers(0, 2), min_size=1))
def test_votes_agree_with_scipy(voters, accuracy, votes):
    assert ml.vote_accuracy(voters, accuracy) == approx(stats.binom.sf(voters // 2, voters, accuracy))
    assert min(ml.majority(votes)) == stats.mode(votes).mode


@pytest.mark.filterwarnings("ignore")
@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=30),
    st.sampled_from(["precision", "recall", "f1"]),
)
def test_means_over_classes_agree_with_scikit_learn(pairs, metric):
    actual, predicted = zip(*pairs, strict=True)
    table = ml.confusion_table(actual, predicted, [0, 1, 2])
    assert table == metrics.confusion_matrix(actual, predicted, labels=[0, 1, 2]).tolist()
    theirs = [
        getattr(metrics, f"{metric}_score")(actual, predicted, labels=[0, 1, 2], average=mean)
        for mean in ("macro", "weighted", "micro")
    ]
    assert [ml.macro(table, metric), ml.weighted(table, metric), ml.micro(table)] == approx(theirs)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6)), min_size=2, max_size=20))
def test_roc_and_costs_agree_with_scikit_learn(pairs):
    labels, scores = zip(*pairs, strict=True)
    assume(len(set(labels)) == 2)
    fpr, tpr, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
    assert np.array(ml.roc_points(labels, scores)) == approx(np.column_stack([fpr, tpr]))
    assert ml.auc(labels, scores) == approx(metrics.roc_auc_score(labels, scores))
    costs = metrics.confusion_matrix(labels, [int(score >= 3) for score in scores]) * [[0, 2], [50, 0]]
    assert ml.error_cost(ml.at_threshold(labels, scores, 3), miss=50, false_alarm=2) == costs.sum()


def test_fawcetts_twenty_scores():
    labels = [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0]
    scores = [
        0.9,
        0.8,
        0.7,
        0.6,
        0.55,
        0.54,
        0.53,
        0.52,
        0.51,
        0.505,
        0.4,
        0.39,
        0.38,
        0.37,
        0.36,
        0.35,
        0.34,
        0.33,
        0.3,
        0.1,
    ]
    m = ml.at_threshold(labels, scores, 0.54)
    assert (ml.accuracy(m), ml.false_positive_rate(m), ml.recall(m), ml.auc(labels, scores)) == approx(
        (0.7, 0.1, 0.5, 0.68)
    )
    assert ml.most_accurate_thresholds(labels, scores) == [0.54]


LINE = [{"x": x, "y": y} for x, y in zip((0, 1, 3, 7), "abbb", strict=True)]


@pytest.mark.parametrize(
    ("mistake", "compute", "value"),
    [
        ("distance-without-root", lambda: ml.distance([0, 0], [3, 4]), 25),
        ("self-left-out", lambda: ml.knn_training_error(LINE, "y", 1), 0.5),
        ("k-wrong-way", lambda: ml.next_k(5, "Overfitting"), 3),
        ("leftover-rows", lambda: sum(ml.fold_sizes(11, 3)), 9),
        ("scaler-before-folds", lambda: ml.scaled(5, [0, 10], [20]), 0.25),
        ("bias-variance-swapped", lambda: (ml.bias_squared([1, 3], 5), ml.model_variance([1, 3], 5)), (1, 9)),
        ("accuracy-on-rare-class", lambda: ml.balanced_accuracy(ml.confusion(tp=0, fn=2, fp=0, tn=98)), 0.98),
        ("label-as-split", lambda: ml.best_attributes(PLAY_TENNIS, "Play"), ["Play"]),
        ("agreement-as-tp", lambda: ml.precision(ml.tally([1, 0, 0], [1, 0, 1])), 2 / 3),
        ("general-not-pruned", lambda: len(ml.general_boundary(FIVE_DAYS[:4], "Play")), 5),
        ("bare-majority", lambda: ml.vote_accuracy(3, 0.5), 3 / 8),
    ],
)
def test_a_mistake_gives_the_value_that_learners_get(mistake, compute, value):
    assert (
        compute_with(tuple(each for each in bundled_library().mistakes if each.id == mistake), None, compute) == value
    )


def test_the_data_generators_are_pinned():
    assert seeded("7:name", lambda: [ml.noisy_points(2), ml.random_tree({"A": ["p", "q", "r"], "B": ["u", "v"]})]) == [
        [{"x": 1.5, "y": 4.1, "Class": "A"}, {"x": 8.2, "y": 9.3, "Class": "B"}],
        {"B": {"u": "No", "v": {"A": {"p": "Yes", "q": "Yes", "r": "No"}}}},
    ]
