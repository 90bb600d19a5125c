"""The mathematics that whywrong marks against, with the mistakes that learners make in it."""

from .fitting import diagnose_fit
from .generators import choice, choices, randint, random_table, sample, shuffled, uniform
from .impurity import entropy, gini, surprise
from .metrics import (
    accuracy,
    balanced_accuracy,
    cells,
    confusion,
    f1,
    f1_from,
    mcc,
    npv,
    precision,
    ratio,
    recall,
    specificity,
    tally,
)
from .mistakes import immune_to, reference
from .roles import generator, strategy
from .screening import chance_ill_if_positive
from .splits import best_attributes, gain_ratio, information_gain, remainder, split_information
from .tables import attributes, branches, column, counts, proportions, where

__all__ = [
    "accuracy", "attributes", "balanced_accuracy", "best_attributes", "branches", "cells", "chance_ill_if_positive",
    "choice", "choices", "column", "confusion", "counts", "diagnose_fit", "entropy", "f1", "f1_from", "gain_ratio",
    "generator", "gini", "immune_to", "information_gain", "mcc", "npv", "precision", "proportions", "randint",
    "random_table", "ratio", "recall", "reference", "remainder", "sample", "shuffled", "specificity",
    "split_information", "strategy", "surprise", "tally", "uniform", "where",
]  # fmt: skip
