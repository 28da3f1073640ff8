"""The perceptron in its primal, dual and pocket forms, and the margin that bounds its mistakes."""

from prhelpers.perceptron._dual import DualPerceptron
from prhelpers.perceptron._margin import is_separable, mistake_bound
from prhelpers.perceptron._pocket import PocketPerceptron
from prhelpers.perceptron._primal import Perceptron

__all__ = ["DualPerceptron", "Perceptron", "PocketPerceptron", "is_separable", "mistake_bound"]
