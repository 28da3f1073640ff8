"""Polynomial fits, bias and variance, learning curves and the generalization bound."""

from prhelpers.theory._bias_variance import bias_variance
from prhelpers.theory._bound import generalization_bound
from prhelpers.theory._learning_curve import learning_curve
from prhelpers.theory._polynomial import PolynomialRegression

__all__ = ["PolynomialRegression", "bias_variance", "generalization_bound", "learning_curve"]
