import pytest

from orthocall.server.dashboard.plate_map import MAX_WELLS, arrange_wells


@pytest.mark.parametrize(
    ("names", "shape", "places"),
    [
        (["A01", "h12", "B3"], (8, 12), [(0, 0), (7, 11), (1, 2)]),
        (["A13"], (16, 24), [(0, 12)]),
        (["P24", "I1"], (16, 24), [(15, 23), (8, 0)]),
        (["AF48", "AA01", "Q1"], (32, 48), [(31, 47), (26, 0), (16, 0)]),
    ],
)
def test_wells_go_on_the_smallest_plate_that_has_them(names, shape, places):
    grid = arrange_wells(names)
    assert (grid.is_plate, (len(grid.row_labels), grid.columns), grid.places) == (True, shape, places)


@pytest.mark.parametrize(
    "in_order",
    [["2", "10", "100"], ["S02-A01", "S10-A01"], ["A01", "A49"], ["A01", "tube"], ["S1", "S2"], ["A1", "a01"]],
)
def test_other_names_go_in_order_and_each_has_a_place(in_order):
    grid = arrange_wells(in_order[::-1])
    assert not grid.is_plate
    assert grid.places[::-1] == [(0, column) for column in range(len(in_order))]


def test_too_many_wells_have_no_map():
    names = [str(number) for number in range(MAX_WELLS + 1)]
    assert arrange_wells(names) is None
    assert len(set(arrange_wells(names[1:]).places)) == MAX_WELLS
