import random
import re
import struct
from xml.etree import ElementTree

import numpy as np
import pytest

from orthocall.plots.axes import choose_axes
from orthocall.plots.plot import draw_plot, render_png
from orthocall.plots.symbols import dosage_symbol
from tests.made_up_results import make_plate

SVG = "{http://www.w3.org/2000/svg}"


def axes(points, origin=(0.25, 0.25)):
    x, y, dosages = (np.array(column) for column in zip(*points, strict=True))
    return choose_axes({"origin": dict(zip("xy", origin, strict=True))}, x, y, dosages)


def cluster(x, y, dosage):
    chance = random.Random(1)
    return [(x + chance.gauss(0, 0.01), y + chance.gauss(0, 0.01), dosage) for _ in range(40)]


def texts(svg):
    return ["|".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("points", [cluster(2.5, 0.3, 0), cluster(0.3, 2.5, 2), cluster(0.25, 0.25, -1)])
def test_one_genotype_or_none_is_a_dot_and_not_a_cloud(points):
    x, y = axes(points)
    assert x.high - x.low == pytest.approx(y.high - y.low)
    assert x.high - x.low > 25 * 0.01
    assert x.low < 0.25 < x.high / 2
    assert y.low < 0.25 < y.high / 2


def test_a_dim_dye_is_magnified_at_most_twice():
    x, y = axes(cluster(10, 0.3, 0) + cluster(0.3, 1, 2))
    assert (x.high - x.low) / (y.high - y.low) == pytest.approx(2)


def test_a_high_baseline_does_not_squeeze_the_clusters():
    x, _ = axes(cluster(102, 100, 0) + cluster(100, 102, 2), origin=(100, 100))
    assert 99 < x.low < 100 < 102 < x.high < 103


def test_a_wild_well_is_pinned_to_the_edge_and_counted():
    plate = make_plate([("a", 0), ("b", 2), ("c", None, {"x": 1e6}), ("d", None, {"x": None})])
    labels = texts(draw_plot(plate))
    assert {"off scale, at edge (1)", "no signal (1)", "2.5"} <= set(labels)


def test_every_dosage_has_its_own_shape_and_colour():
    for ploidy in range(1, 9):
        symbols = [dosage_symbol(dosage, ploidy) for dosage in range(ploidy + 1)]
        assert len({symbol.shape for symbol in symbols}) == len({symbol.colour for symbol in symbols}) == ploidy + 1


@pytest.mark.parametrize(
    ("alleles", "ploidy", "label"),
    [("A/G", 8, "AAAAAAAG"), ("-/TC", 2, "-/TC"), ("-/CGACCGAC", 2, "XY"), (None, 4, "XXXY")],
)
def test_legend_labels_fit(alleles, ploidy, label):
    assert f"{label}|(1)" in texts(draw_plot(make_plate([("a", 1)], alleles=alleles, ploidy=ploidy)))


def test_wells_lines_and_legend_are_drawn():
    plate = make_plate(
        [("a", 0), ("b", 0, {"x": 2.0}), ("c", 1, {"manual": True}), ("d", None), (None, None, {"role": "ntc"})],
        clusters=[{"dosage": 0, "angle": 0.0}, {"dosage": None, "angle": 90.0}],
    )
    svg = draw_plot(plate)
    assert {"A/A|(2)", "A/G|(1)", "no call|(1)", "NTC|(1)", "manual|(1)", "origin", "X signal (allele A)"} <= set(
        texts(svg)
    )
    paths = list(ElementTree.fromstring(draw_plot(plate, thumbnail=True)).iter(f"{SVG}path"))
    [homozygotes] = [path for path in paths if path.get("fill") == dosage_symbol(0, 2).colour]
    assert homozygotes.get("d").count("M") == 2
    flat, upright = (re.findall(r"[\d.]+", path.get("d")) for path in paths if path.get("stroke-dasharray"))
    assert flat[:2] == upright[:2]
    assert (flat[2:], upright[2:]) == (["199.0", flat[1]], [flat[0], "1.0"])


@pytest.mark.parametrize("signals", [[None], [0.0, 0.0], [5.0], [-1.7e308, 1.7e308], [5e-324, 0.0], [-3.0, -2.0]])
@pytest.mark.parametrize("dosage", [None, 1])
def test_any_signals_can_be_drawn(signals, dosage):
    calls = [("s", dosage if signal else None, {"x": signal, "y": signal}) for signal in signals]
    svg = draw_plot(make_plate(calls, origin=None))
    assert texts(svg)
    assert not re.search("nan|inf", svg)


def test_names_stay_text():
    name = '<script>"&\x01'
    svg = draw_plot(make_plate([("a", 0)], assay=name, plate_id=name, alleles="<a>/&"))
    assert '<script>"&  · <script>"& ' in texts(svg)
    assert {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()} == {
        "svg",
        "rect",
        "path",
        "text",
        "tspan",
    }


def test_png_is_the_same_drawing_at_twice_the_size():
    png = render_png(draw_plot(make_plate([("a", 0)]), thumbnail=True))
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (400, 400)
