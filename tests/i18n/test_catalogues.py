import json
import pickle
from collections import Counter
from string import Formatter

import pytest

from cardhall.app import features
from cardhall.i18n import FOLDERS, LANGUAGES, Refusal, catalogue

features()  # Each game and feature adds its catalogues when it is imported.


def placeholders(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in catalogue(language).items()
        if not key.endswith(".one")
    }


def test_both_languages_have_the_same_keys_and_placeholders():
    assert placeholders("ko") == placeholders("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_stands_in_two_areas(language):
    areas = [area for folder in FOLDERS for area in (folder / language).iterdir()]
    keys = Counter(key for area in areas for key in json.loads(area.read_text(encoding="utf-8")))
    assert [key for key, count in keys.items() if count > 1] == []


def test_a_refusal_keeps_its_reason_between_processes():
    refusal = pickle.loads(pickle.dumps(Refusal("file_too_big", path="a.toml", limit=4)))
    assert str(refusal) == "a.toml is larger than the limit of 4 KB."
    assert "4 KB보다" in refusal.message("ko")
