"""Where an endpoint is, and the credentials that may go there."""

import ipaddress
import os
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from symbolic_pac.errors import PacError

DEFAULT_URL = "https://api.openai.com/v1"
KEY, BASE_URL, _HEADERS = "OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_CUSTOM_HEADERS"
_SHORTEST_SECRET = 6  # a shorter one is a placeholder, such as "x", and occurs in any text


@dataclass(frozen=True)
class Address:
    url: str  # without credentials, as is `host`
    host: str
    is_local: bool
    key: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    query: dict[str, str] = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    def redacted(self, text: str) -> str:
        """A server may repeat what it was sent."""
        for secret in sorted(self.secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "***")
        return text


def address(url: str | None) -> Address:
    """Of `url`, else of the environment's, else the default. No message repeats the URL."""
    origin = BASE_URL if url is None else "--endpoint"
    url = (os.environ.get(BASE_URL, DEFAULT_URL) if url is None else url).strip()
    try:
        parts = urlsplit(url)
        is_url = parts.scheme in ("http", "https") and parts.port != 0 and _is_word(url)
    except ValueError:
        is_url = False
    # A password with a slash in it would pass for the host.
    if not is_url or not parts.hostname or "@" in parts.path + parts.query + parts.fragment:
        raise PacError(f"{origin} is no URL of an endpoint: write it as http://localhost:8080/v1")
    key = os.environ.get(KEY, "").strip()
    if not _is_word(key):
        raise PacError(f"{KEY} holds a character that no key has: set it again")
    login, _, host = parts.netloc.rpartition("@")
    name, _, password = map(unquote, login.partition(":"))
    basic = b64encode(f"{name}:{password}".encode()).decode() if login else ""
    query = dict(parse_qsl(parts.query))
    extra = [line.partition(":")[2] for line in os.environ.get(_HEADERS, "").splitlines()]
    secrets = {
        KEY: [key],
        _HEADERS: [word for value in extra for word in value.split()[-1:]],
        f"the credentials in {origin}": [basic, password or name, *query.values()],
    }
    is_local = is_loopback(parts.hostname)
    for source, values in secrets.items():
        if any(values) and parts.scheme == "http" and not is_local:
            raise PacError(f"{source} would go to {host} in clear text: use https, or do without")
    return Address(
        f"{parts.scheme}://{host}{parts.path}",
        host,
        is_local,
        key,
        {"Authorization": f"Basic {basic}"} if basic else {},
        query,
        tuple(each for values in secrets.values() for each in values if each),
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_word(text: str) -> bool:
    return text.isascii() and text.isprintable() and " " not in text
