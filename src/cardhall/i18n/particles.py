"""Korean particles, which depend on how the word before them is read aloud.

A catalogue writes both forms after a placeholder, as `{card}을(를)`. `web/core/i18n.js` does the same.
"""

import re

FORMS = {"이(가)": ("이", "가"), "은(는)": ("은", "는"), "을(를)": ("을", "를"), "과(와)": ("과", "와")}
FORMS |= {"(으)로": ("으로", "로"), "(이)라": ("이라", "라")}
"""After a consonant, and after a vowel."""

READ_AS = dict(zip("0123456789AKQJ%", "영일이삼사오육칠팔구이이큐이트", strict=True))
FINALS, RIEUL = 28, 8

_PARTICLE = re.compile(rf"([가-힣0-9%]|(?<![A-Za-z])[AKQJ])({'|'.join(map(re.escape, FORMS))})")


def chosen(text: str) -> str:
    """After a word in Latin letters both forms stay, since its sound is not known."""
    return _PARTICLE.sub(_choose, text)


def _choose(found: re.Match[str]) -> str:
    last, both = found.groups()
    final = (ord(READ_AS.get(last, last)) - ord("가")) % FINALS
    return last + FORMS[both][final == 0 or (final == RIEUL and both == "(으)로")]
