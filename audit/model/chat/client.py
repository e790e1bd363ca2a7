"""Ask a server for replies, a few at a time. Retries and timeouts are the `openai` library's."""

import json
import os
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

import openai
from pydantic import BaseModel, Field

from audit.errors import ModelError
from audit.limits import Limits
from audit.model.answers import Answer, ChatReply, Turn, Unfinished
from audit.model.backend import Finished
from audit.model.chat.reasoning import REASONING_TOKENS, after_reasoning, needs_more_tokens
from audit.model.chat.turns import as_messages, without_a_system_turn
from audit.model.requests import Converse, Request
from audit.record.scripts import well_formed

_KEY = "OPENAI_API_KEY"
# Servers' words for a reply that the model itself ended. After any other, such as "length", it is not whole.
_NATURAL_ENDS = ("", "stop", "eos", "eos_token", "end_turn", "stop_sequence")
_FAILURES = ("error", "abort")
_NO_SYSTEM_TURN = re.compile(r"system.*role|role.*system|roles must alternate|developer instruction")
_REMEDY_BY_STATUS = {
    401: f"Check {_KEY}.",
    403: f"Check {_KEY}.",
    404: "Check the model's name, and the address, which usually ends in /v1.",
    429: "Try later, or send fewer at once with --audit-limit=requests_at_once=1.",
}


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: dict[str, Any] | None = None


class _Dialect(NamedTuple):
    """What the server takes, as far as its complaints have shown."""

    temperature: bool = True
    max_tokens: bool = True
    system: bool = True

    def after(self, complaint: str) -> "_Dialect":
        return _Dialect(
            self.temperature and "temperature" not in complaint,
            self.max_tokens and not ("max_tokens" in complaint and "max_completion_tokens" in complaint),
            self.system and not _NO_SYSTEM_TURN.search(complaint),
        )


class ChatClient:
    architecture = "served"
    device = "a server"
    holds_weights = False

    def __init__(self, name: str, endpoint: str, limits: Limits) -> None:
        self.name, self.endpoint, self.limits = name, endpoint, limits
        self.cautions = list[str]()
        self.settings, self.start_tokens = dict[str, str](), dict[str, int]()
        self._key, self._dialect = os.environ.get(_KEY, "").strip(), _Dialect()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{_KEY} holds a character that no key has. Set it again.")
        self._failure: ModelError | None = None
        self._reasons = False

    def answer(self, requests: Sequence[Request[Answer]], finished: Finished) -> None:
        if self._failure:
            raise self._failure
        try:
            client = openai.OpenAI(
                base_url=self.endpoint, api_key=self._key or "none", timeout=self.limits.reply_seconds
            )
        except Exception as error:  # Each release of its HTTP library has its own error for a bad address.
            raise ModelError(f"cannot use the endpoint {self.endpoint}: {error}.") from None

        def reply(index: int) -> dict[int, Answer]:
            request = requests[index]
            assert isinstance(request, Converse)
            first = self._reply(client, request.turns, request.max_new_tokens)
            more = request.max_new_tokens + REASONING_TOKENS
            # Where the template opens the reasoning, only its end is marked. So the first reply may run on, to show it.
            may_hide_reasoning = first.unfinished == "cut off" and (self._reasons or index == 0)
            longer = (
                self._reply(client, request.turns, more) if needs_more_tokens(first) or may_hide_reasoning else first
            )
            self._reasons |= longer.had_reasoning
            return {index: longer if longer.had_reasoning or needs_more_tokens(first) else first}

        # Unlike an executor's threads, this pool's do not hold up the exit after an error or ctrl-c.
        with client, ThreadPool(self.limits.requests_at_once) as pool:
            try:
                # The first goes alone, while the server may be loading the model.
                finished(reply(0), 1)
                for done in pool.imap_unordered(reply, range(1, len(requests))):
                    finished(done, 1)
            except ModelError as error:
                self._failure = error
                raise

    def _reply(self, client: openai.OpenAI, turns: Sequence[Turn], most_tokens: int) -> ChatReply:
        dialect = self._dialect
        blank = ChatReply("", list(turns) if dialect.system else without_a_system_turn(turns))
        keys: dict[str, Any] = {"model": self.name, "messages": as_messages(blank.sent)}
        keys["max_tokens" if dialect.max_tokens else "max_completion_tokens"] = most_tokens
        keys |= {"temperature": 0} if dialect.temperature else {}
        try:
            body = client.chat.completions.with_raw_response.create(**keys).text
        except openai.APIStatusError as error:
            if error.code == "content_filter":
                return replace(blank, unfinished="filtered")
            said = error.response.text
            if error.status_code in (400, 422, 500) and dialect.after(said.lower()) != dialect:
                self._dialect = self._dialect.after(said.lower())
                return self._reply(client, turns, most_tokens)
            remedy = _REMEDY_BY_STATUS.get(error.status_code, "See the server's log.")
            # A complaint about the key may quote some of it.
            said = "" if error.status_code in (401, 403) else said
            raise self._error(f"answered with status {error.status_code}", said, remedy) from None
        except openai.APITimeoutError:
            remedy = "If it is only slow, raise --audit-limit=reply_seconds=N, or lower requests_at_once."
            raise self._error(f"gave no reply in {self.limits.reply_seconds} s", "", remedy) from None
        except openai.APIError as error:
            remedy = "Check the address, and that the server is running."
            raise self._error("gave no reply", str(error.__cause__ or error), remedy) from None
        try:
            completion = _Completion.model_validate(json.loads(body))
        except ValueError:
            raise self._error("sent something that is no chat completion", body, _REMEDY_BY_STATUS[404]) from None
        if completion.choices[0].finish_reason in _FAILURES:
            raise self._error("failed in the middle of a reply", "", "See the server's log.")
        reply = _read(completion, most_tokens, blank)
        return replace(
            reply, text=self._without_the_key(well_formed(reply.text)), may_be_sampled=not dialect.temperature
        )

    def _without_the_key(self, text: str) -> str:
        # A short word is a stand-in, such as "x" or "EMPTY", and may be part of any other.
        if len(self._key) < 4 or (len(self._key) < 8 and self._key.isalpha()):
            return text
        return text.replace(self._key, f"[{_KEY}]").replace(self._key.replace("/", "\\/"), f"[{_KEY}]")

    def _error(self, what: str, said: str, remedy: str) -> ModelError:
        quoted = f" ({textwrap.shorten(self._without_the_key(said), 10_000)[:300]})" if said.strip() else ""
        return ModelError(f'the server {self.endpoint}, asked for "{self.name}", {what}{quoted}. {remedy}')


def _read(completion: _Completion, most_tokens: int, blank: ChatReply) -> ChatReply:
    message, reason = completion.choices[0].message, (completion.choices[0].finish_reason or "").lower()
    parts = message.content if isinstance(message.content, list) else [_Part(text=message.content or "")]
    text, had_reasoning = after_reasoning("".join(part.text for part in parts if part.type == "text"))
    usage = completion.usage or {}
    details = usage.get("completion_tokens_details")
    has_hidden_reasoning = isinstance(details, dict) and details.get("reasoning_tokens")
    had_reasoning |= bool(message.reasoning or message.reasoning_content or has_hidden_reasoning)
    had_reasoning |= any(part.type == "thinking" for part in parts)
    unfinished: Unfinished | None = None
    if message.refusal:
        text, unfinished = message.refusal, "refused"
    elif reason == "content_filter":
        unfinished = "filtered"
    elif reason not in _NATURAL_ENDS or usage.get("completion_tokens") == most_tokens:
        unfinished = "cut off"
    return replace(blank, text=text.strip(), unfinished=unfinished, had_reasoning=had_reasoning)
