import json

import pytest

from samples import PLAY_TENNIS, RESTAURANT, SIX_DAYS, WINE

DATA = json.dumps({"tennis": PLAY_TENNIS, "restaurant": RESTAURANT, "six": SIX_DAYS, "wine": WINE})
FIGURES = {
    "entropy(column(tennis, 'Play'))": "0.940",
    "entropy(column(where(tennis, Wind='Weak'), 'Play'))": "0.811",
    "entropy(column(where(tennis, Wind='Strong'), 'Play'))": "1.00",
    "entropy(column(where(tennis, Humidity='High'), 'Play'))": ".985",
    "entropy(column(where(tennis, Humidity='Normal'), 'Play'))": ".592",
    "information_gain(tennis, 'Outlook', 'Play')": "0.246",
    "information_gain(tennis, 'Humidity', 'Play')": "0.151",
    "information_gain(tennis, 'Wind', 'Play')": "0.048",
    "information_gain(tennis, 'Temperature', 'Play')": "0.029",
    "information_gain(where(tennis, Outlook='Sunny'), 'Humidity', 'Play')": "0.970",
    "information_gain(where(tennis, Outlook='Sunny'), 'Temperature', 'Play')": "0.570",
    "information_gain(where(tennis, Outlook='Sunny'), 'Wind', 'Play')": "0.019",
    "information_gain(restaurant, 'Patrons', 'Play')": "0.541",
    "information_gain(restaurant, 'Type', 'Play')": "0",
    "entropy(column(where(restaurant, Patrons='Full'), 'Play'))": "0.918",
    "remainder(restaurant, 'Patrons', 'Play')": "0.459",
    "chance_ill_if_positive(0.01, 0.8, 0.096)": "7.8%",
    "accuracy(confusion(tp=5, fn=5, fp=1, tn=9))": "70%",
    "1 - specificity(confusion(tp=5, fn=5, fp=1, tn=9))": "0.1",
    "recall(confusion(tp=5, fn=5, fp=1, tn=9))": "0.5",
    "entropy(column(six, 'Play'))": "0.917",
    "information_gain(six, 'Sky', 'Play')": "0.584",
    "information_gain(six, 'Water', 'Play')": "0",
    "accuracy(wine)": "74.0%",
    "precision(wine)": "68.7%",
    "recall(wine)": "59.7%",
    "f1(wine)": "64.0%",
}


@pytest.mark.parametrize(("answer", "printed"), FIGURES.items())
def test_a_figure_as_a_textbook_prints_it_earns_full_marks(marks, answer, printed):
    part = f'data: {DATA}\nparts: [{{id: x, type: number, answer: "{answer}"}}]'
    assert marks(part, x=printed)["x"].status == "correct"


def test_the_wine_f1_is_shown_truly_and_the_plain_mean_is_rejected(marks):
    result = marks(f"data: {DATA}\nparts: [{{id: x, type: number, answer: f1(wine)}}]", "solutions", x="64.2%")["x"]
    assert (result.status, result.mistakes, result.key) == ("wrong", ("f1-plain-mean",), "0.639")
