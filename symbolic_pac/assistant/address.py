"""Where an endpoint is, and the key that may go there."""

import ipaddress
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from symbolic_pac.errors import PacError

DEFAULT_URL = "https://api.openai.com/v1"
KEY, BASE_URL = "OPENAI_API_KEY", "OPENAI_BASE_URL"
_HEADERS = "OPENAI_CUSTOM_HEADERS"  # the client sends these too, and they may hold a key
_SHORTEST_KEY = 8  # a shorter one is a placeholder, such as "x", and occurs in any text


@dataclass(frozen=True)
class Address:
    url: str
    host: str  # with its port
    is_local: bool
    key: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    def redacted(self, text: str) -> str:
        """A server may repeat what it was sent."""
        for secret in self.secrets:
            text = text.replace(secret, "***") if len(secret) >= _SHORTEST_KEY else text
        return text


def address(url: str | None) -> Address:
    """Of `url`, else of the environment's, else the default. No message repeats the URL."""
    origin = BASE_URL if url is None else "--endpoint"
    url = (os.environ.get(BASE_URL, DEFAULT_URL) if url is None else url).strip().rstrip("/")
    if set(url) & set("@?#"):
        raise PacError(f"{origin} may hold no password or query: put the key in {KEY}")
    try:
        parts = urlsplit(url)
        is_url = parts.scheme in ("http", "https") and parts.port != 0 and _is_word(url)
    except ValueError:
        is_url = False
    if not is_url or not parts.hostname:
        raise PacError(f"{origin} is no URL of an endpoint: write it as http://localhost:8080/v1")
    key, is_local = os.environ.get(KEY, "").strip(), _is_loopback(parts.hostname)
    if not _is_word(key):
        raise PacError(f"{KEY} holds a character that no key has: set it again")
    lines = os.environ.get(_HEADERS, "").splitlines()
    secrets = (*key.split(), *(x for line in lines for x in line.partition(":")[2].split()[-1:]))
    if secrets and parts.scheme == "http" and not is_local:
        name = KEY if key else _HEADERS
        raise PacError(f"{name} would go to {parts.netloc} in clear text: use https, or unset it")
    if not key and url == DEFAULT_URL:
        raise PacError(f"{parts.netloc} needs a key: set {KEY}, or give --endpoint")
    return Address(url, parts.netloc, is_local, key, secrets)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_word(text: str) -> bool:
    return text.isascii() and text.isprintable() and " " not in text
