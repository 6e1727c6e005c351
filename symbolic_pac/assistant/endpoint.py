"""Talking to an OpenAI-compatible endpoint, with a bound on every wait and every size."""

import asyncio
import json
import os
import re
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, NamedTuple

import openai
from openai.types.chat import ChatCompletionMessageParam as Message

from symbolic_pac import limits
from symbolic_pac.assistant.address import KEY, Address
from symbolic_pac.errors import PacError

_ERROR_BYTES, _LONGEST_CAUSE = 20_000, 300
_BAD_REQUEST = 400, 413, 422  # such as one that is too long for the model
_NO_MODEL = re.compile(
    r"model_not_found|model\b.{0,120}not (found|exist)|(invalid|unknown|not a valid|no such) model",
    re.IGNORECASE,
)


class EndpointError(PacError):
    """Any other request would fail too."""


class AnswerError(PacError):
    """One request has failed."""


class SilenceError(AnswerError):
    """The model gave no answer at all, which may be the endpoint's fault and not the request's."""


class Completion(NamedTuple):
    text: str
    is_cut_off: bool


class Endpoint:
    """For use within one event loop."""

    def __init__(self, address: Address, model: str) -> None:
        self._address, self._model = address, model
        try:
            transport = openai.DefaultAsyncHttpxClient(
                follow_redirects=False,  # the text and the key go only where the user was told
                trust_env=not address.is_local,  # and not out to a proxy
                event_hooks={"response": [_read_error]},
            )
            self._client = openai.AsyncOpenAI(
                base_url=address.url,
                api_key=address.key or "none",
                default_headers={"Accept-Encoding": "identity"},
                timeout=openai.Timeout(None, connect=limits.ENDPOINT_SECONDS),
                http_client=transport,
            )
        except Exception as error:  # its message may hold a proxy's password
            raise EndpointError(
                f"no connection to {address.host} can be set up ({type(error).__name__}): "
                "look at its URL, and at the environment's settings for proxies and certificates"
            ) from None

    async def close(self) -> None:
        await self._client.close()

    async def require_alive(self) -> None:
        """Any reply will do, since not every endpoint lists its models, or to every key."""
        models = self._client.with_options(max_retries=0).models
        try:
            with suppress(openai.APIStatusError):
                async with (
                    asyncio.timeout(limits.ENDPOINT_SECONDS),
                    models.with_streaming_response.list(),
                ):
                    return
        except (TimeoutError, openai.APIConnectionError) as error:
            raise EndpointError(
                f"{self._address.host} cannot be reached ({_network_cause(error)}): "
                "start the server, or correct its URL"
            ) from None

    async def complete(self, messages: list[Message]) -> Completion:
        """The client itself tries again, twice, if the server is busy."""
        completions = self._client.chat.completions.with_streaming_response
        try:
            async with (
                asyncio.timeout(limits.READER_SECONDS),
                completions.create(model=self._model, messages=messages) as response,
            ):
                body = await _start_of(response.iter_bytes(), limits.READER_BYTES + 1)
        except TimeoutError:
            raise SilenceError(f"no answer came in {limits.READER_SECONDS:g} seconds") from None
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.response.extensions["body"]) from None
        except Exception as error:  # while a body is read, the transport's own errors get through
            await self.require_alive()
            raise SilenceError(f"the connection failed ({_network_cause(error)})") from None
        if len(body) > limits.READER_BYTES:
            raise AnswerError(f"the answer has over {limits.READER_BYTES:,} bytes")
        try:
            choice = json.loads(body)["choices"][0]
            text = self._address.redacted(_text(choice["message"]["content"]))
            return Completion(text, choice.get("finish_reason") == "length")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise SilenceError(f"the reply is no chat completion{self._said(body)}") from None

    def _refusal(self, status: int, body: bytes) -> PacError:
        host, said = self._address.host, f"(status {status}{self._said(body)})"
        if status == 401:  # what it says often has a part of the key
            fault = "refused the key" if self._address.key else "needs a key"
            return EndpointError(f"{host} {fault} (status 401): set {KEY} to a valid one")
        if status < 400:
            return EndpointError(f"{host} redirects, which is not followed: give the final URL")
        if status in (404, 405) or _NO_MODEL.search(said):
            return EndpointError(
                f"{host} has no model {self._model} at that URL {said}: "
                "correct the name, or the URL, which usually ends in /v1"
            )
        kind = AnswerError if status in _BAD_REQUEST else SilenceError
        return kind(f"{host} refused the request {said}")

    def _said(self, body: bytes) -> str:
        """The message in a server's JSON, after a colon."""
        try:
            found = json.loads(body)
        except (ValueError, RecursionError):
            return ""
        for key in ("error", "message", "detail"):
            found = found.get(key, found) if isinstance(found, dict) else found
        if not isinstance(found, str):
            return ""
        return ": " + " ".join(self._address.redacted(found).split())[:_LONGEST_CAUSE]


def _text(content: Any) -> str:
    """Some servers give it in pieces, and some leave the model's thoughts in front."""
    if not isinstance(content, str):
        content = "".join(each.get("text", "") for each in content or ())
    return str(content).rpartition("</think>")[2]


async def _read_error(response: Any) -> None:
    """The client would read all of an error's body, however long."""
    if not response.is_success:
        response.extensions["body"] = await _start_of(response.stream, _ERROR_BYTES)
        await response.aclose()


async def _start_of(chunks: AsyncIterator[bytes], most: int) -> bytes:
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) >= most:
            break
    return bytes(body[:most])


def _network_cause(error: BaseException | None) -> str:
    """In the system's words. The transport's may quote a header."""
    if isinstance(error, TimeoutError | openai.APITimeoutError):
        return f"no reply in {limits.ENDPOINT_SECONDS:g} seconds"
    while error:
        if isinstance(error, ssl.SSLError | socket.gaierror):
            return str(error.strerror)
        if isinstance(error, OSError) and error.errno:
            return os.strerror(error.errno)
        if isinstance(error, BaseExceptionGroup):  # one for each of the host's addresses
            error = error.exceptions[0]
        else:
            error = error.__cause__ or error.__context__
    return "no valid reply"
