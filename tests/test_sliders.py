import math

from hypothesis import given, settings
from hypothesis import strategies as st

from prhelpers.classroom._explore import Control
from tools.publish.sliders import thin


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 150), st.integers(0, 150)), min_size=1, max_size=5),
    st.sampled_from([1, 12, 300]),
)
def test_a_thinned_grid_is_small_and_keeps_each_start_and_order(sliders, limit):
    controls = [
        Control("", list(range(1, size + 1)), [str(i + 1) for i in range(size)], start % size)
        for size, start in sliders
    ]
    grid = thin(controls, limit)
    assert math.prod(len(control.values) for control in grid) <= limit
    for before, after in zip(controls, grid, strict=True):
        assert after.values[after.start] == before.values[before.start]
        assert after.values == sorted(set(after.values))
        assert len(after.values) < 3 or after.values[-1] == before.values[-1]
