import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.interpolate import BarycentricInterpolator
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

from prhelpers import datasets
from prhelpers.theory import PolynomialRegression

X, y = datasets.noisy_sine(10, random_state=0)
GRID = np.linspace(0, 1, 101)[:, np.newaxis]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_follows_scikit_learn():
    check_estimator(PolynomialRegression())


@settings(derandomize=True, deadline=None, max_examples=40)
@given(degree=st.integers(0, 30), n=st.integers(100, 300), seed=st.integers(0, 99))
def test_agrees_with_a_fit_in_an_orthogonal_basis(degree, n, seed):
    X, y = datasets.noisy_sine(n, random_state=seed)
    wanted = np.polynomial.Legendre.fit(X[:, 0], y, degree)(GRID[:, 0])
    assert PolynomialRegression(degree).fit(X, y).predict(GRID) == pytest.approx(wanted, abs=1e-3)


def test_degree_nine_is_the_interpolating_polynomial():
    wanted = BarycentricInterpolator(X[:, 0], y)(GRID[:, 0])
    assert PolynomialRegression(9).fit(X, y).predict(GRID) == pytest.approx(wanted, abs=1e-10)


def test_among_perfect_fits_it_takes_the_limit_of_a_vanishing_penalty():
    model = PolynomialRegression(12).fit(X, y)
    assert model.predict(X) == pytest.approx(y, abs=1e-10)
    assert model.coef_ == pytest.approx(PolynomialRegression(12, alpha=1e-14).fit(X, y).coef_)


@pytest.mark.parametrize("alpha", [1e-6, 0.1, 100])
@pytest.mark.parametrize("n_features", [1, 3])
def test_the_penalty_agrees_with_ridge(alpha, n_features):
    rng = np.random.default_rng(0)
    X, y = rng.normal(5, 2, (60, n_features)), rng.normal(7, 1, 60)
    monomials = PolynomialFeatures(3, include_bias=False)
    ridge = make_pipeline(MinMaxScaler((-1, 1)), monomials, Ridge(alpha)).fit(X, y)
    model = PolynomialRegression(3, alpha=alpha).fit(X, y)
    assert model.coef_ == pytest.approx(ridge[-1].coef_)
    assert model.predict(X + 1) == pytest.approx(ridge.predict(X + 1))


@pytest.mark.parametrize(("scale", "shift"), [(1e160, 0), (1e-170, 0), (1.7e308, 0), (9, 1e8)])
def test_units_do_not_matter(scale, shift):
    wanted = PolynomialRegression(9).fit(X, y).predict(GRID)
    with np.errstate(over="ignore"):  # scikit-learn sums X to look for NaN.
        model = PolynomialRegression(9).fit(X * scale + shift, y)
        assert model.predict(GRID * scale + shift) == pytest.approx(wanted, abs=1e-6)


def test_small_integers_and_shuffled_frames_give_the_same_fit():
    pixels = np.arange(0, 250, 25, dtype=np.uint8)[:, np.newaxis]
    wanted = PolynomialRegression().fit(pixels.astype(float), y).predict(pixels)
    assert PolynomialRegression().fit(pixels, y).predict(pixels) == pytest.approx(wanted)
    frame = pd.DataFrame(pixels, columns=["x"], index=range(10, 0, -1))
    assert PolynomialRegression().fit(frame, pd.Series(y)).predict(frame) == pytest.approx(wanted)


@pytest.mark.filterwarnings("error")
def test_repeated_inputs_give_their_means():
    model = PolynomialRegression(5).fit([[0.1], [0.1], [0.7], [0.7], [0.7]], [1, 3, 4, 5, 9])
    assert model.predict([[0.1], [0.7]]) == pytest.approx([2, 6])
    assert PolynomialRegression(5).fit([[3], [3]], [1, 2]).predict([[8]]) == pytest.approx([1.5])


def test_a_fitted_model_keeps_its_degree_and_predicts_any_number_of_rows():
    model = pickle.loads(pickle.dumps(PolynomialRegression(2).fit(X, X[:, 0] ** 2)))
    many = np.linspace(0, 1, 60_001)
    found = model.set_params(degree=5).predict(many[:, np.newaxis])
    np.testing.assert_allclose(found, many**2, atol=1e-12)


def test_a_fit_that_rounding_spoils_warns():
    with pytest.warns(RuntimeWarning, match="too crowded for degree=9"):
        PolynomialRegression(9).fit(np.vstack([X, [[1e6]]]), np.append(y, 0))


def test_an_overflowing_prediction_is_refused():
    with pytest.raises(ValueError, match="overflows"):
        PolynomialRegression(9).fit(X, y).predict([[1e200]])


@pytest.mark.parametrize("degree", [-1, 2.5, "3", True, None, 31, 10**100])
def test_a_bad_degree_is_refused(degree):
    with pytest.raises(ValueError, match="degree must be a whole number from 0 to 30"):
        PolynomialRegression(degree).fit(X, y)


@pytest.mark.parametrize("alpha", [-1, np.nan, np.inf, "1"])
def test_a_bad_penalty_is_refused(alpha):
    with pytest.raises(ValueError, match="alpha must be"):
        PolynomialRegression(alpha=alpha).fit(X, y)


@pytest.mark.parametrize(("shape", "degree"), [((5, 784), 30), ((5, 30), 3), ((100_000, 10), 4)])
def test_too_many_monomials_are_refused_before_they_are_built(shape, degree):
    with pytest.raises(ValueError, match="Lower the degree"):
        PolynomialRegression(degree).fit(np.zeros(shape), np.zeros(shape[0]))
