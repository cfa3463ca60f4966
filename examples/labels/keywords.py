"""An extractor that is a plain function: keywords for each kind of event."""

import re

LINE = re.compile(r"^Revision (\d+), (.+?): (.+)$", re.MULTILINE)
KINDS = {
    "citation": "citation_added",
    "survey": "citation_added",
    "reverted": "revert",
    "removed": "claim_removed",
}


def extract(text):
    return [
        {
            "eventType": kind,
            "fromRevisionId": revision,
            "toRevisionId": revision,
            "section": section,
            "fact": fact,
        }
        for revision, section, fact in LINE.findall(text)
        for keyword, kind in KINDS.items()
        if keyword in fact
    ]
