"""Small cases, worked out on paper, for each wrong method and for the edges of each right one."""

from math import isnan, log2
from random import Random

import pytest
from pytest import approx

import mlreference as ml
from grader.problems.library import bundled_library
from mlreference.generators import seeded
from mlreference.mistakes import Trace, compute_with
from samples import table

M = {"tp": 6, "fn": 2, "fp": 3, "tn": 9}
# The recalls are 5/6, 1/2 and 4/5; the precisions 5/8, 1/2 and 1; the F1s 5/7, 1/2 and 8/9.
THREE = [[5, 1, 0], [2, 2, 0], [1, 1, 8]]
# y has 1.75 bits and A 1.5. The branches have 1, 0 and 2, which leaves 1.25.
EIGHT = table("A y", "p a, p b, q a, q a, r a, r b, r c, r d")
PURE = table("A y", "p a, q a")
BOTH = table("A B y", "p u Yes, p v No, q u No, q v No")
ONE_YES = table("A B C y", "p u s Yes, q v t No")
NO_YES = table("A B y", "p u No, q v No")
TREE = {"A": {"p": {"B": {"u": "Yes", "v": "No"}}, "q": "Yes", "r": "No"}}
CUT = {"x": {"<= 2.5": "a", "> 2.5": "b"}}
SCORED = [1, 0, 1, 0], [4, 3, 2, 1]


def line(xs, labels):
    return [{"x": x, "y": y} for x, y in zip(xs, labels, strict=True)]


def wide(width):
    return [{**dict.fromkeys(map(str, range(width)), "p"), "y": "Yes"}]


def making(mistake, compute, trace=None):
    return compute_with(tuple(each for each in bundled_library().mistakes if each.id == mistake), trace, compute)


@pytest.mark.parametrize(
    ("mistake", "compute", "value"),
    [
        ("bias-not-squared", lambda: ml.bias_squared([1, 3], 5), 3),
        ("bias-variance-swapped", lambda: ml.bias_squared([1, 7], 5), 9),
        ("scatter-around-truth", lambda: ml.model_variance([1, 2], 5), 12.5),
        ("noise-forgotten", lambda: ml.total_error(4, 2, 1), 6),
        ("norms-swapped", lambda: [ml.penalty([3, -4]), ml.penalty([3, -4], 1)], [7, 25]),
        ("signs-kept", lambda: [ml.penalty([1, -4]), ml.penalty([1, -4], 1)], [9, -3]),
        ("strength-forgotten", lambda: ml.penalised(1, [3, -4], 10), 26),
        ("errors-counted", lambda: ml.error_cost(M, 50, 7), 5),
        ("rate-among-alarms", lambda: ml.false_positive_rate(M), 1 / 3),
        ("threshold-excluded", lambda: ml.at_threshold(*SCORED, 2), {"tp": 1, "fn": 1, "fp": 1, "tn": 1}),
        ("area-above-curve", lambda: ml.auc(*SCORED), 1 / 4),
        ("unanimous-vote", lambda: ml.vote_accuracy(3, 0.6), 0.216),
        ("bare-majority", lambda: ml.vote_accuracy(5, 0.6), 0.3456),
        ("log-base-classes", lambda: [ml.entropy(labels) for labels in ("aa", "ab", "aabc")], [0, 1, 1.5 / log2(3)]),
        ("entropy-capped", lambda: [ml.entropy(labels) for labels in ("aa", "abcd")], [0, 1]),
        ("pure-node-as-one", lambda: [ml.entropy(labels) for labels in ("aa", "aaab", "abcd")], [1, 2 - 0.75 * log2(3), 2]),
        ("zero-log-zero", lambda: [isnan(ml.entropy("aa")), ml.entropy("ab")], [True, 1]),
        ("gini-without-one-minus", lambda: ml.gini("aaab"), 10 / 16),
        ("remainder-added", lambda: ml.information_gain(EIGHT, "A", "y"), 3),
        ("ratio-over-parent", lambda: [ml.gain_ratio(rows, "A", "y") for rows in (EIGHT, PURE)], [2 / 7, 0]),
        ("agreement-as-tp", lambda: ml.tally([1, 0, 0, 1], [1, 0, 1, 0]), {"tp": 2, "fn": 1, "fp": 1, "tn": 0}),
        ("agreement-as-tp", lambda: ml.tally([1, 1, 0], [0, 0, 1]), {"tp": 0, "fn": 2, "fp": 1, "tn": 0}),
        ("accuracy-without-tn", lambda: ml.accuracy(M), 6 / 20),
        ("zero-denominator", lambda: [isnan(ml.ratio(1, 0)), ml.ratio(1, 4)], [True, 0.25]),
        ("f1-product", lambda: ml.f1_from(0.9, 0.4), 0.36),
        ("f1-geometric-mean", lambda: ml.f1_from(0.9, 0.4), 0.6),
        ("weighted-for-macro", lambda: ml.macro(THREE, "recall"), 15 / 20),
        ("f1-of-macro-means", lambda: [ml.macro(THREE, name) for name in ("f1", "recall")], [2 / (24 / 17 + 45 / 32), 32 / 45]),
        ("macro-for-weighted", lambda: ml.weighted(THREE, "precision"), 17 / 24),
        ("macro-for-micro", lambda: ml.micro(THREE), 32 / 45),
        ("manhattan-distance", lambda: ml.distance([1, 6], [4, 2]), 7),
        ("self-left-out", lambda: ml.knn_training_error(line([0, 1, 5, 6], "aabb"), "y", 1), 0),
        ("accuracy-for-error", lambda: ml.tree_error("No", BOTH, "y"), 3 / 4),
        ("best-fold", lambda: ml.cv_score([0.5, 0.9, 0.7]), 0.9),
    ],
)  # fmt: skip
def test_a_wrong_method_gives_the_number_worked_out_on_paper(mistake, compute, value):
    assert making(mistake, compute) == approx(value)


@pytest.mark.parametrize(
    ("mistake", "compute", "value"),
    [
        ("negatives-generalise", lambda: ml.specific_boundary(BOTH[:2], "y"), [["p", "?"]]),
        ("boundaries-only", lambda: sorted(map("".join, ml.version_space(ONE_YES, "y"))), ["??s", "?u?", "p??", "pus"]),
        ("general-not-pruned", lambda: ml.general_boundary(BOTH[:2], "y", domains={"A": "pq", "B": "uv"}), [["q", "?"], ["?", "u"]]),
        ("first-vote-only", lambda: ml.majority("abb"), ["a"]),
        ("nearest-only", lambda: ml.knn([[0], [1], [2]], "abb", [0], 3), ["a"]),
        ("all-points-vote", lambda: ml.knn([[0], [1], [2]], "abb", [0], 1), ["b"]),
        ("label-as-split", lambda: ml.candidates(BOTH[:1], "y"), ["A", "B", "y"]),
        ("stops-after-one-split", lambda: ml.tree_depth(ml.id3(BOTH, "y")), 1),
        ("transposed-matrix", lambda: [ml.matrix_rows(M), ml.matrix_rows([[1, 2], [3, 4]])], [[[6, 3], [2, 9]], [[1, 3], [2, 4]]]),
        ("first-test-only", lambda: [ml.predict(TREE, {"A": value}) for value in "pqz"], [{"B": {"u": "Yes", "v": "No"}}, "Yes", None]),
        ("first-test-only", lambda: ml.predict("Yes", {}), "Yes"),
        ("and-or-swapped", lambda: ml.tree_formula(TREE, "Yes"), "(A = p or B = u) and A = q"),
        ("last-test-only", lambda: [ml.tree_formula(tree, "Yes") for tree in (TREE, "Yes", "No")], ["B = u or A = q", "true", "false"]),
        ("last-test-only", lambda: ml.tree_formula({"C": {"s": TREE}}, "Yes"), "B = u or A = q"),
        ("leftover-rows", lambda: ml.fold_sizes(11, 3), [3, 3, 3]),
        ("leftovers-in-last-fold", lambda: ml.fold_sizes(11, 3), [3, 3, 5]),
    ],
)  # fmt: skip
def test_a_wrong_method_gives_the_list_tree_or_formula_worked_out_on_paper(mistake, compute, value):
    assert making(mistake, compute) == value


@pytest.mark.parametrize(
    ("compute", "value"),
    [
        (lambda: ml.total_error(4, 2, 1), 7),
        (lambda: ml.penalised(1, [3, -4], 10), 251),
        (lambda: ml.specific_boundary(NO_YES[:1], "y"), [["∅", "∅"]]),
        (lambda: sorted(ml.general_boundary(NO_YES, "y")), [["p", "v"], ["q", "u"]]),
        (lambda: ml.general_boundary(NO_YES[:1], "y", domains={"A": "pq", "B": "uv"}), [["q", "?"], ["?", "v"]]),
        (lambda: ml.labelled_by(CUT, [{"x": 2.5}, {"x": 3}], "y"), line([2.5, 3], "ab")),
        (lambda: ml.all_examples({"A": "pq", "B": "u"}), table("A B", "p u, q u")),
        (lambda: [ml.diagnose_fit(*scores) for scores in ((0.8, 0.7), (0.8, 0.9), (0.79, 0.79))], ["Good fit", "Good fit", "Underfitting"]),
        (lambda: ml.one_against_rest(THREE, 0), {"tp": 5, "fn": 1, "fp": 3, "tn": 11}),
        (lambda: [ml.matrix_rows(M), ml.matrix_rows(THREE)], [[[6, 2], [3, 9]], THREE]),
        (lambda: [ml.next_k(5, reading) for reading in ("Overfitting", "Underfitting", "Good fit")], [7, 3, 5]),
        (lambda: ml.knn([[0.1], [0.5]], "ab", [0.3], 1), ["a", "b"]),
        (lambda: ml.gain_ratio(EIGHT[:2], "A", "y"), 0),
        (lambda: ml.attributes(BOTH[:1], "y"), ["A", "B"]),
        (lambda: {ml.information_gain(line(range(n), "a" * n) + line(range(n), "b" * n), "x", "y") for n in range(1, 12)}, {0}),
        (lambda: ml.thresholds(line([0.1, 0.2], "ab"), "x"), [0.15]),
        (lambda: ml.id3(line([0, 1], "ab"), "y"), {"x": {"0": "a", "1": "b"}}),
        (lambda: ml.id3(line([1, 2], "ab"), "y"), {"x": {"<= 1.5": "a", "> 1.5": "b"}}),
        (lambda: ml.id3(line([2, "many"], "ab"), "y"), {"x": {"2": "a", "many": "b"}}),
        (lambda: ml.id3(table("A B y", "p u a, p v b"), "y"), {"B": {"u": "a", "v": "b"}}),
        (lambda: ml.threshold_gain(line([1, 2], "ab"), "x", 1, "y"), 1),
        (lambda: ml.id3(line([1, 2, 3], "abb"), "y", 0), "b"),
        (lambda: ml.id3(BOTH, "y", 2), {"A": {"p": {"B": {"u": "Yes", "v": "No"}}, "q": "No"}}),
        (lambda: ml.depth_curve(BOTH, BOTH[:1], "y", [0, 2]), [{"Depth": 0, "Training error": 0.25, "Test error": 1}, {"Depth": 2, "Training error": 0, "Test error": 0}]),
        (lambda: ml.tree_lines(TREE), "A = p\n  B = u: Yes\n  B = v: No\nA = q: Yes\nA = r: No"),
        (lambda: ml.tree_formula(TREE, "Yes"), "(A = p and B = u) or A = q"),
        (lambda: ml.tree_formula({"A": {"p": CUT}}, "a"), "A = p and x <= 2.5"),
        (lambda: [ml.tree_formula("a", label) for label in "ab"], ["true", "false"]),
        (lambda: [ml.are_folds(folds, 3, 2) for folds in ([[2], [0, 1]], [[0, 1, 2], []], [[0, 1], [3]])], [True, False, False]),
    ],
)  # fmt: skip
def test_a_right_method_gives_the_value_worked_out_on_paper(compute, value):
    assert compute() == value


@pytest.mark.parametrize(
    ("tree", "rows", "allowed"),
    [
        ({"x": {"q": "b", "p": "a"}}, line("pq", "ab"), True),
        ({"x": {"unseen": "a", "p": "a", "q": "b"}}, line("pq", "ab"), True),
        ({"x": {"p": "a", "q": "a"}}, line("pq", "ab"), False),
        ("a", line("pq", "ab"), False),
        ("b", line("pp", "ab"), True),
        ("b", line("ppp", "aab"), False),
        ({"x": {"p": "a"}}, line("pq", "ab"), False),
        ({"x": {"<= 0.5": "a", "> 0.5": "b"}}, line([0, 1], "ab"), False),
        ({"x": {"<= 5": "a", "> 5": "b"}}, line(["<= 5", "> 5"], "ab"), True),
        ({"x": {"< 3": "a", ">= 3": "b"}}, line([1, 2, 3, 4], "aabb"), True),
        ({"x": {"<= 1": "a", "> 1": {"x": {"<= 2": "a", "> 2": "b"}}}}, line([1, 2, 3, 4], "aabb"), False),
    ],
)
def test_a_tree_is_id3s_if_it_cuts_the_rows_as_id3_does(tree, rows, allowed):
    assert ml.is_id3_tree(tree, rows, "y") == allowed


@pytest.mark.parametrize(
    ("compute", "within", "beyond"),
    [
        (lambda n: ml.specific_boundary(wide(n), "y"), [12], [13]),
        (lambda n: ml.all_examples({"A": range(n), **dict.fromkeys(range(99), "p")}), [1000], [1001]),
        (lambda n: ml.random_tree({"A": "pq", "B": "uv"}, n), [1, 2], [0, 3]),
        (lambda n: ml.random_tree({"A": range(n), "B": "uvw"}, 1), [2], [1]),
        (lambda n: ml.random_tree({"A": "pq"}, 1, "a" * 2 + "b" * n), [1], [0]),
        (ml.noisy_points, [0], [-1, 2001]),
        (lambda n: ml.vote_accuracy(n, 0.5), [1, 1000], [0, 1001]),
        (lambda n: ml.randint(3, n), [3], [2]),
        (lambda n: ml.choices("a", n), [0], [-1, 100_001]),
        (lambda n: ml.sample(range(n), 2), [2, 100_000], [1, 100_001]),
        (lambda n: ml.random_table({"A": "p", "B": "u"}, n), [0], [50_001]),
        (lambda n: ml.id3(PURE[:1] * n, "y"), [1, 2000], [0, 2001]),
        (lambda k: ml.knn([[0], [1]], "ab", [0], k), [1, 2], [0, 3]),
        (lambda k: ml.fold_sizes(5, k), [2, 5], [1, 6]),
        (lambda n: ml.fold_sizes(n, 2), [100_000], [100_001]),
    ],
)
def test_a_limit_admits_its_own_value_and_refuses_the_next(compute, within, beyond):
    for size in within:
        seeded("limit", lambda size=size: compute(size))
    for size in beyond:
        with pytest.raises(ValueError, match=r"cannot|limit|no number|Choose k"):
            seeded("limit", lambda size=size: compute(size))


@pytest.mark.parametrize(
    ("compute", "says"),
    [
        (lambda: ml.column([{"Sky": 1, "Wind": 2}], "Skye"), 'Did you mean "Sky"'),
        (lambda: ml.column([{"Sky": 1, "Wind": 2}], "Humour"), "The columns are Sky, Wind"),
        (lambda: ml.predict({"A": {}}, {"A": "p"}), "not a tree"),
        (lambda: ml.predict({"A": "p"}, {"A": "p"}), "not a tree"),
        (lambda: ml.predict({**TREE, **CUT}, {"A": "q"}), "not a tree"),
        (lambda: ml.tally([1, 0], [1]), "shorter"),
        (lambda: ml.confusion_table([1, 0], [1], [0, 1]), "shorter"),
        (lambda: ml.with_column(PURE, "B", "u"), "shorter"),
        (lambda: ml.covers("pu", "p"), "shorter"),
        (lambda: ml.knn([[0], [1]], "a", [0], 1), "longer"),
    ],
)
def test_input_that_does_not_fit_is_refused(compute, says):
    with pytest.raises(ValueError, match=says):
        compute()


def test_noisy_points_are_a_disc_with_fifteen_labels_in_a_hundred_flipped():
    stream, expected = Random("disc"), []
    for _ in range(2000):
        x, y, flipped = int(stream.random() * 101), int(stream.random() * 101), stream.random() < 0.15
        inside = (x - 35) ** 2 + (y - 35) ** 2 < 1764
        expected.append({"x": x / 10, "y": y / 10, "Class": "BA"[inside ^ flipped]})
    assert seeded("disc", lambda: ml.noisy_points(2000)) == expected


def test_a_uniform_number_is_stretched_to_its_range_and_has_two_places():
    assert seeded("u", lambda: ml.uniform(3, 8)) == round(3 + 5 * Random("u").random(), 2)


@pytest.mark.parametrize(
    ("compute", "edges"),
    [
        (lambda: ml.entropy("ab"), set()),
        (lambda: ml.entropy("abc"), {"two-classes-only"}),
        (lambda: ml.f1(M), set()),
        (lambda: ml.f1({**M, "tp": 0}), {"zero-denominator"}),
    ],
)
def test_an_edge_case_is_recorded_only_where_it_arises(compute, edges):
    trace = Trace(edges=set())
    making(None, compute, trace)
    assert {mistake.id for mistake in trace.edges} == edges


def test_a_mistake_that_cancels_out_is_neither_felt_nor_recorded():
    trace = Trace()
    assert making("natural-log", lambda: ml.gain_ratio(EIGHT, "A", "y"), trace) == approx(1 / 3)
    assert {mistake.id for mistake in trace.reached} & {"natural-log", "term-per-row"} == {"term-per-row"}


def test_a_function_with_no_mistakes_of_its_own_can_be_immune_too():
    trace = Trace()
    assert making("transposed-matrix", lambda: ml.f1(M), trace) == approx(12 / 17)
    assert {mistake.id for mistake in trace.reached} & {"transposed-matrix", "f1-product"} == {"f1-product"}
