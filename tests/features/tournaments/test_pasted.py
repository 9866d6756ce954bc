import pytest

from cardhall.features.tournaments.rules import pasted
from cardhall.features.tournaments.rules.entries import title_of
from cardhall.i18n import Refusal


def titles(text, size=2):
    return [title_of(entry, {}) for entry in pasted.read(text, size)]


@pytest.mark.parametrize(
    "text",
    [
        "Ann & Bob\n지수 & 민호",
        "\ufeffAnn & Bob\r\n\r\n지수 & 민호\r\n",
        "Ann & Bob\r지수＆민호",
        "1. Ann and Bob\n2) 지수, 민호 ",
        "Friday night\n#,Player 1,Player 2\n---,---,---\n1,Ann,Bob\n,,\n2,지수,민호",
        'sep=;\n"Name";"Partner"\n"Ann";"Bob"\n"지수";"민호"',
        "```csv\nAnn,Bob\n지수,민호\n```",
        "- Ann / Bob\n• 지수 + 민호",
        "Ann\tBob\t\t\n지수\t민호\t\t\n\t\t\t",
        "#\tPlayer 1\tPlayer 2\n1\tAnn\tBob\n2\t지수\t민호",
        '이름\t파트너\n"Ann\n"\tBob\n지수\t민호',
        "\u00a0Ann\u00a0&\u00a0Bob\n\u110c\u1175\u1109\u116e & 민호",
    ],
)
def test_a_list_reads_the_same_however_it_was_typed_or_copied(text):
    assert titles(text) == ["Ann & Bob", "지수 & 민호"]


def test_a_line_may_be_a_team_or_one_person():
    assert titles("Aces\tAnn\tBob\nTeam 1\nTeam 2") == ["Aces", "Team 1", "Team 2"]
    assert titles("Player 1 & Player 2\nPlayer 3 & Player 4")[0] == "Player 1 & Player 2"
    assert titles('Name\nKim, Jisu\nAnn "Nil" Lee', size=1) == ["Kim, Jisu", 'Ann "Nil" Lee']


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        (" \n\t", 2, "no name"),
        ("Ann & Bob\na, b, c, d", 2, "Line 2 has 4 names"),
        ("Ann\tBob", 1, "Line 1 has 2 columns"),
        ("Ann\n\n" + "x" * 41, 1, "Line 3: a name must be 1 to 40"),
        ("x\n" * 20_001, 1, "too long"),
    ],
    ids=range(5),
)
def test_a_list_that_cannot_be_read_is_refused_with_its_line(text, size, message):
    with pytest.raises(Refusal, match=message):
        pasted.read(text, size)
