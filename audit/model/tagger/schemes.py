"""Join tagged tokens into entities, in the IO, IOB1, IOB2, IOE, IOBES, BILOU and BMES schemes.

transformers' pipeline reads only B- and I-, and so cuts "B-PER E-PER" in two.
"""

import unicodedata
from collections.abc import Iterable, Iterator

from audit.record.tags import OUTSIDE, is_outside, split_tag

Tagged = tuple[int, int, str]
_OPENS, _CLOSES = set("BSU"), set("ESLU")
# In these scripts no space shows where a word ends, so each token counts as a word. `scripts.UNSPACED` would add
# Tibetan, where a mark ends each syllable, and a name would then be cut at a token in the middle of one.
_SCRIPTS_WITHOUT_WORD_EDGES = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


def with_outside_named(tags: list[str]) -> list[str]:
    """Where all of a model's tags but one mark a place in an entity, that one is O, whatever it is called."""
    unmarked = [tag for tag in tags if not split_tag(tag)[0]]
    has_scheme = any(split_tag(tag)[0] in ("B", "I") for tag in tags)
    if has_scheme and len(unmarked) == 1 and not any(map(is_outside, tags)):
        return [OUTSIDE if tag in unmarked else tag for tag in tags]
    return tags


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and not unicodedata.name(character, "").startswith(
        _SCRIPTS_WITHOUT_WORD_EDGES
    )


def _inside_a_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and _is_letter(text[at - 1]) and _is_letter(text[at])


def _words(text: str, tokens: Iterable[Tagged]) -> Iterator[Tagged]:
    """A word has the tag of its first token, which is the only one that most taggers are trained on."""
    reached = 0
    for start, end, tag in tokens:
        # Some tokenizers count the space before a word as part of its first token, or as a token of its own.
        while start < len(text) and text[start].isspace():
            start += 1
        if start < reached or start == len(text) or _inside_a_word(text, start):
            continue
        reached = max(end, start + 1)
        while _inside_a_word(text, reached):
            reached += 1
        yield start, reached, tag


def entities_of(text: str, tokens: Iterable[Tagged]) -> list[Tagged]:
    """`tokens` are in the order of the text. Those tagged O may be left out."""
    return joined_as_marked(text, _words(text, tokens))


def joined_as_marked(text: str, stretches: Iterable[Tagged]) -> list[Tagged]:
    """No letter is added or dropped."""
    entities: list[Tagged] = []
    is_open = False
    for start, end, tag in stretches:
        prefix, label = split_tag(tag)
        if is_outside(tag):
            continue
        if is_open and prefix not in _OPENS and entities[-1][2] == label and not text[entities[-1][1] : start].strip():
            start, end = entities[-1][0], max(end, entities.pop()[1])
        entities.append((start, end, label))
        is_open = prefix not in _CLOSES
    return entities
