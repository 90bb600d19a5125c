from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

import mlreference as ml
from mlreference.strategies import label_lists, tables
from samples import FIVE_DAYS, RESTAURANT

predictions = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1, max_size=25)


@given(label_lists(classes=6))
def test_entropy_agrees_with_scipy(labels):
    assert ml.entropy(labels) == approx(stats.entropy(list(Counter(labels).values()), base=2))


@given(label_lists(classes=6))
def test_gini_agrees_with_the_root_of_a_scikit_learn_tree(labels):
    tree = DecisionTreeClassifier().fit([[0]] * len(labels), labels).tree_
    assert ml.gini(labels) == approx(tree.impurity[0])


@given(tables(classes=4))
def test_gain_is_mutual_information_and_its_ratio_is_completeness(rows):
    sky, labels = ml.column(rows, "Sky"), ml.column(rows, "y")
    assert ml.information_gain(rows, "Sky", "y") == approx(
        metrics.mutual_info_score(sky, labels) / 0.6931471805599453, abs=1e-9
    )
    if len(set(sky)) > 1:
        assert ml.gain_ratio(rows, "Sky", "y") == approx(metrics.completeness_score(labels, sky), abs=1e-9)


@given(tables(classes=4))
def test_gain_lies_between_zero_and_both_entropies(rows):
    gain, before = ml.information_gain(rows, "Sky", "y"), ml.entropy(ml.column(rows, "y"))
    assert 0 <= gain <= min(before, ml.split_information(rows, "Sky")) + 1e-12
    assert gain + ml.remainder(rows, "Sky", "y") == approx(before)


@pytest.mark.filterwarnings("ignore")
@given(predictions)
def test_metrics_agree_with_scikit_learn(pairs):
    actual, predicted = zip(*pairs, strict=True)
    m = ml.tally(actual, predicted)
    assert list(ml.cells(m)) == metrics.confusion_matrix(actual, predicted, labels=[1, 0]).ravel().tolist()
    assert ml.accuracy(m) == approx(metrics.accuracy_score(actual, predicted))
    assert ml.precision(m) == approx(metrics.precision_score(actual, predicted))
    assert ml.recall(m) == approx(metrics.recall_score(actual, predicted))
    assert ml.f1(m) == approx(metrics.f1_score(actual, predicted))
    assert ml.specificity(m) == approx(metrics.recall_score(actual, predicted, pos_label=0))
    assert ml.npv(m) == approx(metrics.precision_score(actual, predicted, pos_label=0))
    if len(set(actual)) == 2:
        assert ml.mcc(m) == approx(metrics.matthews_corrcoef(actual, predicted))
        assert ml.balanced_accuracy(m) == approx(metrics.balanced_accuracy_score(actual, predicted))


@given(st.tuples(*[st.integers(1, 500)] * 4))
def test_the_chance_of_illness_is_the_precision_of_the_test(counts):
    tp, fn, fp, tn = counts
    chance = ml.chance_ill_if_positive((tp + fn) / sum(counts), tp / (tp + fn), fp / (fp + tn))
    assert chance == approx(tp / (tp + fp))


def test_ties_are_found_even_where_floats_differ():
    assert ml.best_attributes(FIVE_DAYS, "Play") == ["Sky", "AirTemp", "Wind"]
    assert ml.best_attributes(ml.where(RESTAURANT, Patrons="Full"), "Play") == ["Hun", "Price", "Res", "Type", "Est"]


def test_empty_inputs_and_zero_denominators_give_zero():
    nothing = ml.confusion(tp=0, fn=0, fp=0, tn=0)
    assert [metric(nothing) for metric in (ml.accuracy, ml.precision, ml.recall, ml.f1, ml.mcc, ml.npv)] == [0] * 6
    assert ml.entropy([]) == ml.gini([]) == 0


@pytest.mark.parametrize(
    ("train", "test", "reading"),
    [(0.95, 0.93, "Good fit"), (0.99, 0.65, "Overfitting"), (0.6, 0.58, "Underfitting"), (0.7, 0.9, "Suspect split")],
)
def test_the_four_readings(train, test, reading):
    assert ml.diagnose_fit(train, test) == reading
