"""Finding a model's key, and keeping it out of all that is shown or stored."""

import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from schemalift.errors import InputError
from schemalift.models.records import Model

HIDDEN = "[key]"

_PIECE_IN_ERROR = 8
_PIECE_IN_REPLY = 12
_MASKED = re.compile(r"[\w-]*[*•]{3,}[\w-]*|[\w-]+(?:\.{3}|…)[\w-]+")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s@]+(?=@)|(?<=key=)[^&\s'\"]+|(?<=token=)[^&\s'\"]+", re.I)


def find_key(name: str, variable: str) -> str | None:
    """A key from `llm`'s key store, else from the environment."""
    if not name:
        return None
    import llm

    try:
        key = llm.get_key(alias=name, env=variable or None)
    except (ValueError, TypeError):
        path = llm.user_dir() / "keys.json"
        raise InputError(path, "it is not a JSON map of keys", "Mend or delete it.") from None
    return str(key or "").strip() or None


def missing_key(model: Model) -> str | None:
    """What to tell the user if the model needs a key and has none."""
    if not model.key_name or find_key(model.key_name, model.key_variable):
        return None
    # llm would take OPENAI_API_KEY for a gateway too, but that is no advice to give.
    is_own = model.key_variable and (not model.served_as or model.key_name == "openai")
    variable = f", or set {model.key_variable}" if is_own else ""
    return f"No key for {model.provider}. Run `llm keys set {model.key_name}`{variable}."


def url_secrets(url: str) -> list[str]:
    parts = urlsplit(url if "://" in url else f"//{url}")
    credential = unquote(parts.password or parts.username or "")
    values = [value for name, value in parse_qsl(parts.query) if "version" not in name]
    return [secret for secret in (credential, *values) if secret]


def public_url(url: str, key: str | None = None) -> str:
    """An endpoint without credentials or query, the same whichever key is in use."""
    parts = urlsplit(url if "://" in url else f"http://{url}")
    path = redact_reply(parts.path.rstrip("/"), [key or ""])
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}" if url else ""


def redact_error(text: str, secrets: Iterable[str]) -> str:
    """Hide secrets, also where they are echoed in part, masked, or inside a URL."""
    for secret in filter(None, secrets):
        if len(secret) < _PIECE_IN_ERROR:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", HIDDEN, text)
        else:
            text = _hide(_hide_masked(text, secret), secret, _PIECE_IN_ERROR)
    return _CREDENTIALS.sub(HIDDEN, text)


def redact_reply(text: str, secrets: Iterable[str]) -> str:
    """Hide secrets, but not the plain words that stand in for a key at an open server."""
    for secret in secrets:
        if len(secret) >= _PIECE_IN_REPLY or (len(secret) >= 8 and re.search(r"\d", secret)):
            text = _hide(text, secret, _PIECE_IN_REPLY)
    return text


def _hide_masked(text: str, secret: str) -> str:
    def hide(match: re.Match[str]) -> str:
        head, *_, tail = re.split(r"[*•]+|\.{3}|…", match[0])
        shows_it = (head or tail) and secret.startswith(head) and secret.endswith(tail)
        return HIDDEN if shows_it else match[0]

    return _MASKED.sub(hide, text)


def _hide(text: str, secret: str, length: int) -> str:
    """Replace each stretch of `text` that is made of pieces of `secret` at least so long."""
    length = min(length, len(secret))
    forms = {secret, quote(secret, safe="")}
    pieces = {form[at : at + length] for form in forms for at in range(len(form) - length + 1)}
    starts = sorted(
        match.start()
        for piece in pieces
        if piece in text
        for match in re.finditer(f"(?={re.escape(piece)})", text)
    )
    kept, end = [], -1
    for start in starts:
        if start > end:
            kept += [text[max(end, 0) : start], HIDDEN]
        end = start + length
    return "".join(kept) + text[max(end, 0) :]
