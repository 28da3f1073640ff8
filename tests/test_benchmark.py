"""The benchmark runs, and refuses to time a wrong answer. No time is asserted."""

import pytest

from prhelpers.neighbors import KNNClassifier
from tools.benchmark.__main__ import main


def test_one_row_is_printed_as_markdown(capsys):
    main(["ratios", "scale", "--only", "iris grid"])
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith("|")]
    assert [row.split("|")[1].strip() for row in rows] == [
        "Work",
        "---",
        "`KNNClassifier`, iris grid",
    ] * 2
    assert [row.count("|") for row in rows] == [9] * 3 + [8] * 3


def test_a_wrong_answer_stops_the_race(monkeypatch):
    predict = KNNClassifier.predict
    monkeypatch.setattr(KNNClassifier, "predict", lambda model, X: predict(model, X)[::-1])
    with pytest.raises(AssertionError, match="Mismatched elements"):
        main(["ratios", "--only", "iris grid"])


def test_an_unknown_section_lists_the_choices(capsys):
    with pytest.raises(SystemExit):
        main(["ratio"])
    assert "ratios, scale, course" in capsys.readouterr().err
