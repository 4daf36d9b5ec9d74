import pytest

from skirmish.wording import describe_command, describe_figure, describe_place
from tests.skirmish.staging import ATTACKER, Stage, X, Y, planned


@pytest.mark.parametrize(
    ("spot", "words"),
    [
        ((32, 42), "the gate"),
        ((32.3, 42.2), "the gate"),
        ((32.6, 29.6), "the regalia"),
        ((35, 32), "the inner gate"),
        ((32, 55), "the Ford trail's post"),
        ((41.1, 52.3), "a spot 4\" south of the Millers' huts"),
        ((35, 19), 'a spot 3" north of the north wall'),
        ((43.8, 27.5), 'a spot 3" north-east of the east wall'),
        ((60, 24), 'a spot 4" west of the Market trail'),
        ((29.9, 56.1), "a spot 2\" south-west of the Ford trail's post"),
    ],
)
def test_a_place_is_told_from_the_nearest_landmark(spot, words):
    assert describe_place(planned().table.tables.scenario, spot) == words


def test_an_order_names_its_last_place_and_keeps_the_capitals_of_names():
    stage = Stage()
    stage.put("king", X, Y)
    stage.order("king", "sneak", (X, Y + 2), (17.5, 17))
    view = stage.sitting.view(ATTACKER)
    king = next(figure for figure in view.figures if figure.key == "king")
    assert describe_command(view, king.command) == "Sneaking to the Potters' huts"
    assert describe_figure(view, king).endswith("at 30/14, apart: sneaking to the Potters' huts")
