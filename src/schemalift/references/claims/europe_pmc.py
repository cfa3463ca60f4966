"""Open-access full texts from Europe PMC (https://europepmc.org/RestfulWebService)."""

import http.client
import json
import re
import time
import urllib.error
import urllib.parse
import urllib.request

from schemalift import files
from schemalift.errors import InputError

SERVICE = "https://www.ebi.ac.uk/europepmc/webservices/rest"
_TIMEOUT_S = 30
_PAUSES_S = (0.5, 2.0)
_BUSY = {429, 500, 502, 503, 504}


class NotFetched(Exception):
    """The message is the reason."""


class EuropePmc:
    def __init__(self, url: str) -> None:
        if not re.match(r"https?://[^\s/]", url):
            raise InputError(url, "it is not a web address", "Start it with https://.")
        self.url = url.rstrip("/")
        self.unreachable = ""
        """Remembered, so that a corpus does not wait for one timeout per paper."""

    def full_text(self, doi: str) -> bytes:
        """The paper as JATS XML."""
        return self._get(f"{self._pmcid(doi)}/fullTextXML")

    def _pmcid(self, doi: str) -> str:
        query = urllib.parse.urlencode({"query": f'DOI:"{doi}"', "format": "json"})
        try:
            for hit in json.loads(self._get(f"search?{query}"))["resultList"]["result"]:
                is_this = hit.get("doi", doi).casefold() == doi.casefold()
                if is_this and re.fullmatch(r"PMC\d+", hit.get("pmcid", "")):
                    return str(hit["pmcid"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise NotFetched("Europe PMC's answer could not be read") from None
        raise NotFetched(f"Europe PMC has no full text for {doi}")

    def _get(self, path: str) -> bytes:
        pauses = list(_PAUSES_S)
        while not self.unreachable:
            try:
                with urllib.request.urlopen(f"{self.url}/{path}", timeout=_TIMEOUT_S) as response:
                    # One byte over, so that the reader refuses the file and does not see a cut one.
                    return bytes(response.read(files.MAX_TEXT_BYTES + 1))
            except urllib.error.HTTPError as error:
                error.close()
                if error.code not in _BUSY or not pauses:
                    raise NotFetched(f"Europe PMC answered HTTP {error.code}") from None
                time.sleep(pauses.pop(0))
            except (OSError, http.client.HTTPException) as error:
                reason = getattr(error, "reason", error)
                self.unreachable = f"Europe PMC could not be reached ({reason})"
        raise NotFetched(self.unreachable)
