"""Balls of an Lp distance, the neighbors that they hold, and the vote of those neighbors."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from prhelpers._common.checks import Array, check_number
from prhelpers._common.results import brief
from prhelpers._common.text import _
from prhelpers.plots._classes import check_plane, label_plane, scatter
from prhelpers.plots._style import (
    FULL_WIDTH,
    GRAY,
    HEIGHT,
    INK,
    PALE,
    RED,
    axes_or_new,
    class_style,
    course_name,
)


def lp_ball(
    p: float, *, center: ArrayLike = (0, 0), radius: float = 1, ax: Axes | None = None
) -> Axes:
    """Draw all points within an Lp distance of a center.

    Parameters
    ----------
    p : float
        The exponent of the distance, from 1 to ``np.inf``.
    center : array of shape (2,)
    radius : float
    ax : Axes or None
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes
        The panel that was drawn on.

    Examples
    --------
    >>> outline = lp_ball(1, radius=2).lines[0].get_xydata()
    >>> bool(np.allclose(np.abs(outline).sum(axis=1), 2))
    True
    """
    middle, size = check_point("center", center), check_number("radius", radius, least=0)
    ax = axes_or_new(ax)
    draw_ball(ax, middle, size, p, GRAY)
    draw_query(ax, middle)
    ax.set_aspect("equal")
    ax.locator_params(nbins=5, integer=True)
    return ax


def neighborhood(
    X: ArrayLike,
    y: ArrayLike,
    model: Any,
    point: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the ball that holds a point's neighbors, and their vote.

    Parameters
    ----------
    X : array of shape (n_samples, 2)
    y : array of shape (n_samples,)
    model : KNNClassifier
        Fitted on X and y.
    point : array of shape (2,)
        The query.
    feature_names : sequence of str, or None
        The names of the columns of X, for the axis labels.
    ax : Axes or None
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes
        The panel that was drawn on.

    Examples
    --------
    >>> from prhelpers.neighbors import KNNClassifier
    >>> X, y = [[0, 0], [1, 0], [4, 4]], ["a", "a", "b"]
    >>> neighborhood(X, y, KNNClassifier(3).fit(X, y), [3, 3]).get_title()
    'k = 3: the answer is a'
    """
    points, query = check_plane(X), check_point("point", point)[np.newaxis]
    (distances,), (rows,) = model.kneighbors(query)
    ax = scatter(points, y, feature_names=feature_names, legend=False, ax=ax)
    votes = model.votes(query)[0]
    for marks, count in zip(ax.collections[-len(votes) :], votes, strict=True):
        marks.set_label(_("{name}: {votes}").format(name=marks.get_label(), votes=count))
    room = 0.06 * np.ptp(points, axis=0).max() or 1.0
    corners = np.vstack([points, query])
    low, high = corners.min(axis=0) - room, corners.max(axis=0) + room
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    draw_ball(ax, query[0], distances[-1], model.p, GRAY)
    _join_neighbors(ax, query[0], points[rows])
    draw_query(ax, query[0])
    winner = course_name(model.predict(query)[0])
    ax.set_title(_("k = {k}: the answer is {name}").format(k=len(rows), name=winner))
    ax.legend(title=_("votes"), loc="upper left", bbox_to_anchor=(1.01, 1), handletextpad=0.4)
    return ax


def vote_step(
    X: ArrayLike,
    y: ArrayLike,
    model: Any,
    point: ArrayLike,
    truth: object,
    *,
    axes: tuple[int, int] = (0, 1),
    feature_names: Sequence[str] | None = None,
) -> tuple[list[Axes], str]:
    """Draw one test point for `play`: where its neighbors lie, how far they are, and their vote.

    Parameters
    ----------
    X : array of shape (n_samples, n_features)
    y : array of shape (n_samples,)
    model : KNNClassifier
        Fitted on X and y.
    point : array of shape (n_features,)
        The test point.
    truth : label
        Its real class.
    axes : pair of int
        The two columns that the map shows. The distances use all columns.
    feature_names : sequence of str, or None
        The names of the columns of X, for the axis labels.

    Returns
    -------
    list of Axes
        The map, the distances and the vote.
    str
        The caption.

    Examples
    --------
    >>> from prhelpers.neighbors import KNNClassifier
    >>> X, y = [[0, 0], [1, 0], [4, 4]], ["a", "a", "b"]
    >>> vote_step(X, y, KNNClassifier(3).fit(X, y), [3, 3], "b")[1]
    'At (3, 3), a wins with 2 of 3 votes. The true class is b.'
    """
    points, query, shown = np.asarray(X, dtype=float), np.reshape(point, (1, -1)), list(axes)
    if len(shown) != 2 or not set(shown) <= set(range(points.shape[1])):
        message = _("axes must be two column numbers from 0 to {last}, but is {axes}.")
        raise ValueError(message.format(last=points.shape[1] - 1, axes=axes))
    (distances,), (rows,) = model.kneighbors(query)
    classes = model.classes_.searchsorted(np.asarray(y))
    figure = plt.figure(figsize=(FULL_WIDTH, HEIGHT), layout="none")
    places = (0.06, 0.15, 0.39, 0.74), (0.545, 0.15, 0.19, 0.74), (0.77, 0.15, 0.22, 0.74)
    plane, bars, tally = map(figure.add_axes, places)
    _draw_map(plane, points[:, shown], classes, query[0, shown], rows)
    names = _numbered(points) if feature_names is None else feature_names
    label_plane(plane, [names[j] for j in shown])
    _draw_distances(bars, distances, rows, classes[rows])
    # Steps are comparable when their bars share one scale.
    bars.set_xlim(0, 1.35 * max(distances[-1], np.ptp(points, axis=0).max() / 8) or 1)
    votes, winner = model.votes(query)[0], model.predict(query)[0]
    _draw_votes(tally, votes, model.classes_, winner, truth)
    titles = _("The test point and its neighbors"), _("Nearest first"), _("The vote")
    for ax, title in zip(figure.axes, titles, strict=True):
        ax.set_title(title, y=1)  # Without y, matplotlib measures each axis to place its title.
    return [plane, bars, tally], _caption(query[0], votes, winner, truth)


def _numbered(points: Array) -> list[str]:
    return [_("column {number}").format(number=j) for j in range(points.shape[1])]


def _draw_map(ax: Axes, points: Array, classes: Array, query: Array, rows: Array) -> None:
    across, up = points.T
    for number in np.unique(classes):
        style, members = class_style(number), classes == number
        voters = rows[members[rows]]
        ax.scatter(across[members], up[members], s=20, alpha=0.4, linewidth=0, **style)
        ax.scatter(
            across[voters], up[voters], s=55, edgecolor=INK, linewidth=0.8, zorder=3, **style
        )
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    _join_neighbors(ax, query, points[rows])
    draw_query(ax, query, size=170)


def _draw_distances(ax: Axes, distances: Array, rows: Array, classes: Array) -> None:
    for place, (length, number) in enumerate(zip(distances, classes, strict=True)):
        style = class_style(number)
        ax.plot([0, length], [place, place], color=style["color"], linewidth=3)
        ax.scatter(length, place, s=120, edgecolor=INK, zorder=3, clip_on=False, **style)
        offset: dict[str, Any] = {"xytext": (10, 0), "textcoords": "offset points", "va": "center"}
        ax.annotate(f"{length:.2f}", (length, place), fontsize=11, **offset)
    ax.set_yticks(range(len(rows)), [_("row {row}").format(row=row) for row in rows])
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=_("distance"))
    ax.tick_params(axis="y", length=0)


def _draw_votes(ax: Axes, votes: Array, labels: Array, winner: object, truth: object) -> None:
    k = votes.sum()
    for number, (count, label) in enumerate(zip(votes, labels, strict=True)):
        style, won = class_style(number), label == winner
        ax.text(-0.4, number - 0.2, course_name(label), color=INK if won else GRAY)
        paint = [style["color"]] * count + ["white"] * (k - count)
        edges = [INK] * count + [PALE] * (k - count)
        heights = np.full(k, number + 0.1)
        size = min(220, 1100 / k)
        ax.scatter(range(k), heights, s=size, c=paint, marker=style["marker"], edgecolor=edges)
    verdict = _("✓ right") if winner == truth else _("✗ wrong: it is {name}")
    color = INK if winner == truth else RED
    ax.text(-0.4, len(votes) - 0.05, verdict.format(name=course_name(truth)), color=color)
    ax.set(xlim=(-0.6, k - 0.2), ylim=(len(votes) - 0.45, -0.55))
    ax.set_axis_off()


def _caption(query: Array, votes: Array, winner: object, truth: object) -> str:
    if winner == truth:
        text = _("At {point}, {winner} wins with {votes} of {k} votes. That is right.")
    else:
        text = _("At {point}, {winner} wins with {votes} of {k} votes. The true class is {truth}.")
    names = {"winner": _(str(winner)), "truth": _(str(truth))}
    return text.format(point=brief(tuple(query)), votes=votes.max(), k=votes.sum(), **names)


def draw_ball(ax: Axes, center: Array, radius: float, p: float, color: str) -> None:
    """Outline and tint the points within an Lp distance of a center."""
    # Importing the distances loads scikit-learn, which a lesson's first cell should not wait for.
    from prhelpers.neighbors import minkowski

    angles = np.radians(np.arange(0, 361, 2.5))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = center + radius * directions / minkowski(directions, [0, 0], p=p)[:, np.newaxis]
    ax.fill(*outline.T, color=color, alpha=0.13, linewidth=0, zorder=1.5)
    ax.plot(*outline.T, color=color, linewidth=1.6, zorder=2.5)


def draw_query(ax: Axes, point: Array, size: float = 260) -> None:
    """Mark the point whose neighbors are wanted."""
    across, up = point
    ax.scatter(
        across, up, s=size, marker="*", color=INK, edgecolor="white", linewidth=0.7, zorder=7
    )


def _join_neighbors(ax: Axes, query: Array, neighbors: Array) -> None:
    """Join a query to each of its neighbors."""
    lines = [np.array([query, neighbor]) for neighbor in neighbors]
    ax.add_collection(LineCollection(lines, color=INK, linewidth=1, zorder=2.8), autolim=False)


def check_point(name: str, value: ArrayLike) -> Array:
    """Return the value as one point of a plane."""
    point = np.asarray(value, dtype=float).ravel()
    if point.shape != (2,) or not np.isfinite(point).all():
        message = _("{name} must be one point with two finite coordinates, but is {value}.")
        raise ValueError(message.format(name=name, value=brief(point)))
    return point
