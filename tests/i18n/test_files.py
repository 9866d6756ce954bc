import re
import tomllib
import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardhall.app  # noqa: F401 (each game adds its catalogues)
from cardhall.i18n import Refusal
from cardhall.i18n.files import MOST_KEY_PARTS, decode, parse_json, parse_toml, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode(f'name = "한도"{ending}'.encode(encoding)) == 'name = "한도"\n'


def test_big_endian_utf16_is_known_by_its_mark():
    assert decode("\ufeff한도".encode("utf-16-be")) == "한도"


@pytest.mark.parametrize(
    "saved",
    [
        "Größe".encode("cp1252"),
        "한도".encode("cp949"),
        "nil = 50".encode("utf-16-le"),
        "\ufeffnil = 50".encode("utf-32-le"),
        "한도".encode("utf-16")[:-1],
        "한도".encode()[:-1],
    ],
    ids=["cp1252", "cp949", "unmarked utf-16", "utf-32", "cut utf-16", "cut utf-8"],
)
def test_any_other_encoding_is_refused_with_the_cure(saved):
    with pytest.raises(Refusal, match="Save it as UTF-8") as refused:
        decode(saved)
    assert "UTF-8로 저장" in refused.value.message("ko")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 1025)
    with pytest.raises(Refusal, match="limit of 1 KB"):
        read_text(tmp_path / "big", 1024)


@pytest.mark.parametrize(
    "marks", ["\u0301" * 65_000 + "\u0316" * 65_000, "\u0f73\u0301" * 40_000], ids=["latin", "tibetan"]
)
def test_a_flood_of_accents_is_refused_before_it_is_normalised(marks, monkeypatch):
    monkeypatch.setattr("cardhall.i18n.files.unicodedata", SimpleNamespace(category=unicodedata.category))
    with pytest.raises(Refusal, match="Line 2 has more than 64 accents"):
        decode(f"x\na{marks}".encode())


def test_a_long_rule_of_signs_is_no_flood():
    assert decode(("# " + "─" * 200).encode()) == "# " + "─" * 200


DEEP = "a." * 20_000 + "a"


@pytest.mark.parametrize(
    "source",
    [
        f"{DEEP}=1",
        f"[{DEEP}]",
        f"[[{DEEP}]]",
        '"a=," . ' * 20_000 + "a=1",
        f'x = {{b = """#"""", {DEEP} = 1}}',
        f"x = {{b = '\\', {DEEP} = 1}}",
        f'x = {{b = "\\"#", {DEEP} = 1}}',
    ],
    ids=range(7),
)
def test_a_deeply_dotted_key_is_refused_before_it_is_parsed(source, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(Refusal, match="more than 8 parts"):
        parse_toml(source)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([".", "." * 9, '"', "'", "\\", "#", "\n", "a", ",", "="])),
    st.sampled_from(['"', "'", '"""', "'''"]),
)
def test_dots_count_in_keys_and_nowhere_else(pieces, quote):
    source = f"x = {{b = {quote}{''.join(pieces)}{quote}, KEY = 1}} # ........."
    try:
        expected = tomllib.loads(source)
    except tomllib.TOMLDecodeError:
        return
    assert parse_toml(source) == expected
    with pytest.raises(Refusal, match="parts between dots"):
        parse_toml(source.replace("KEY", "k." * MOST_KEY_PARTS + "k"))


@pytest.mark.parametrize(
    ("parse", "source", "english"),
    [
        (parse_toml, "가 = 1\n", "line 1, column 1, near “가 = 1”"),
        (parse_toml, "1 = 1\n2 = 5 0\n", "line 2, column 7, near “2 = 5 0”"),
        (parse_toml, "1 = 1\n1 = 2\n", "line 2 gives a key that was given before"),
        (parse_toml, "1 = [1,\n", "ends too soon"),
        (parse_toml, "1 = " + "[" * 5000, "nested too deeply"),
        (parse_json, '{"1": 1,\n 2}', "line 2, column 2, near “2}”"),
        (parse_json, '{"1": ', "ends too soon"),
        (parse_json, "9" * 5000, "number is too long"),
    ],
    ids=range(8),
)
def test_a_fault_is_placed_in_the_readers_own_language(parse, source, english):
    with pytest.raises(Refusal, match=english) as refused:
        parse(source)
    assert re.findall("[a-z]+", refused.value.message("ko")) == []
