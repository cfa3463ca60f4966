"""The folder, outside any study, for what this user's studies share."""

import os
from pathlib import Path


def user_cache() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("SCHEMALIFT_CACHE") or user_cache_path("schemalift"))
