"""Where a system prompt goes among the turns of a conversation."""

from collections.abc import Sequence

from audit.model.answers import Turn


def with_system_prompt(turns: Sequence[Turn], prompt: str | None) -> tuple[Turn, ...]:
    """Many templates take only one system turn, so the prompt goes in front of a case's own."""
    if not prompt:
        return tuple(turns)
    if turns[0][0] == "system":
        return (("system", f"{prompt}\n\n{turns[0][1]}"), *turns[1:])
    return (("system", prompt), *turns)


def without_a_system_turn(turns: Sequence[Turn]) -> list[Turn]:
    """For a model that takes none, such as Gemma 2: its text opens the user's first turn."""
    if turns[0][0] != "system":
        return list(turns)
    return [("user", f"{turns[0][1]}\n\n{turns[1][1]}"), *turns[2:]]


def as_messages(turns: Sequence[Turn]) -> list[dict[str, str]]:
    return [{"role": role, "content": content} for role, content in turns]
