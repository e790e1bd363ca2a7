"""Caps on input size, so that a runaway file is refused before it fills the memory, and on the use of a server."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields

from audit.errors import AuditError, suggest


@dataclass(frozen=True)
class Limits:
    file_mb: int = 20
    yaml_depth: int = 50
    yaml_nodes: int = 200_000
    cases: int = 500_000
    sentence_chars: int = 10_000
    reply_seconds: int = 120
    requests_at_once: int = 4

    @classmethod
    def parse(cls, settings: Iterable[str]) -> "Limits":
        """Limits from `NAME=NUMBER` strings."""
        names = [field.name for field in fields(cls)]
        chosen = {}
        for setting in settings:
            name, _, value = (part.strip() for part in setting.partition("="))
            if name not in names:
                raise AuditError(f'unknown limit "{name}". {suggest(name, names)}')
            if not value.isdecimal() or int(value) < 1:
                raise AuditError(f'the limit "{setting}" needs a positive whole number, as in {name}=1000.')
            chosen[name] = int(value)
        return cls(**chosen)

    @classmethod
    def of(cls, settings: Mapping[str, int] | None) -> "Limits":
        return cls.parse(f"{name}={most}" for name, most in (settings or {}).items())

    def remedy(self, name: str) -> str:
        return f"The limit is {getattr(self, name):,}; raise it with --audit-limit={name}=N."
