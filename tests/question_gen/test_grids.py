from xml.etree import ElementTree

from question_gen.figures.grids import image_and_kernel, pooling_grid

GRID = [[11, 12, 13], [14, -15, 16]]


def elements(figure, name):
    return ElementTree.fromstring(figure.svg).findall(f"{{*}}{name}")


def test_every_number_is_drawn_in_its_own_row_and_column():
    figure = image_and_kernel([GRID], [[[0.5, 0.6], [0.7, 0.8]]])
    at = {each.text: (each.get("x"), each.get("y")) for each in elements(figure, "text")}
    assert at["−15"] == (at["12"][0], at["14"][1])
    assert at["0.8"] == (at["0.6"][0], at["0.7"][1])
    assert len(elements(figure, "rect")) == 10


def test_the_largest_grids_stay_on_the_canvas():
    for figure in (
        pooling_grid([[-9.9] * 7] * 7, 3),
        image_and_kernel([GRID, GRID], [[[1] * 3] * 3] * 2),
    ):
        *_, width, height = map(float, ElementTree.fromstring(figure.svg).get("viewBox").split())
        for cell in elements(figure, "rect"):
            x, y, side = (float(cell.get(name)) for name in ("x", "y", "width"))
            assert 0 < x < width - side
            assert 0 < y < height - side


def test_a_grid_too_large_to_read_has_no_figure():
    assert pooling_grid([[1] * 12] * 2, 2) is None
    assert pooling_grid([[123456, 1], [1, 1]], 2) is None
