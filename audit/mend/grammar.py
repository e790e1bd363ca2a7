"""Draw phrases from phrases.yaml, whose head explains their notation."""

import random
import re
from functools import cache
from pathlib import Path

import yaml

HELD_OUT_EVERY = 8
_RULE = re.compile(r"<([a-z ]+)>")


@cache
def rules() -> dict[str, list[str]]:
    written = yaml.safe_load(Path(__file__).with_name("phrases.yaml").read_text("utf-8"))
    return {name: phrases.split(" / ") if isinstance(phrases, str) else phrases for name, phrases in written.items()}


def share_of(phrases: list[str], held_out: bool) -> list[str]:
    """Those to train on, or those to check with. A list too short to spare any serves both."""
    return [one for at, one in enumerate(phrases, 1) if (at % HELD_OUT_EVERY == 0) == held_out] or phrases


class Grammar:
    def __init__(self, draw: random.Random, held_out: bool) -> None:
        self.draw = draw
        self._rules = {name: share_of(phrases, held_out) for name, phrases in rules().items()}

    def phrase(self, rule: str) -> str:
        return self.expanded(self.draw.choice(self._rules[rule]))

    def expanded(self, text: str) -> str:
        return _RULE.sub(lambda found: self.phrase(found[1]), text)

    def chance(self, probability: float) -> bool:
        return self.draw.random() < probability
