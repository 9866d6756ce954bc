import json
import pickle
import re
from collections import Counter
from string import Formatter

import pytest

from cardhall.app import features
from cardhall.i18n import FOLDERS, LANGUAGES, Refusal, catalogue, particles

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


def test_no_korean_particle_is_written_in_one_form_after_a_placeholder():
    """은 or 는, 이 or 가 and their like follow the sound before them, which a catalogue cannot know."""
    one_form = re.compile(r"\}(은|는|이|가(?!지)|을|를|과|와|으?로|라(?!운드)|나|예요|여서)(?!\()")
    assert [key for key, text in catalogue("ko").items() if one_form.search(text)] == []


PARTICLES = {
    "♠A이(가) ♦10은(는) ♣3을(를) ♥Q과(와) ♠2을(를)": "♠A가 ♦10은 ♣3을 ♥Q와 ♠2를",
    "♠7(으)로 ♠6(으)로 ♠K(으)로도 ♠8(이)라면 ♠9(이)라면": "♠7로 ♠6으로 ♠K로도 ♠8이라면 ♠9라면",
    "클럽이(가) 하트이(가) Ann이(가) RAJ이(가)": "클럽이 하트가 Ann이(가) RAJ이(가)",
}


@pytest.mark.parametrize(("written", "read"), PARTICLES.items())
def test_a_particle_follows_the_sound_before_it(written, read):
    assert particles.chosen(written) == read
