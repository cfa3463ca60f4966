"""Where the embedded models' files come from: the model hub, or a folder."""

import os
from pathlib import Path

from schemalift.errors import InputError

REPOSITORIES = {
    "smollm2-135m": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "smollm2-360m": "HuggingFaceTB/SmolLM2-360M-Instruct",
}
WINDOW = 8192
DEFAULT_MAX_TOKENS = 256
FOLDER_VARIABLE = "SCHEMALIFT_MODEL_DIR"


def model_file(model_id: str, name: str) -> Path:
    """One of a model's files. The hub is asked only for a file that is not yet on disk."""
    folder = os.environ.get(FOLDER_VARIABLE)
    return _from_folder(Path(folder), model_id, name) if folder else _from_hub(model_id, name)


def _from_folder(folder: Path, model_id: str, name: str) -> Path:
    published = REPOSITORIES[model_id].split("/")[1]
    for child in (published, model_id):
        if (path := folder.expanduser() / child / name).is_file():
            return path
    fix = f"Copy it there from {REPOSITORIES[model_id]}, or unset {FOLDER_VARIABLE}."
    raise InputError(folder / published / name, "no such file", fix)


def _from_hub(model_id: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    repository = REPOSITORIES[model_id]
    cached = try_to_load_from_cache(repository, name)
    if isinstance(cached, str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:
        cause = f"its {name} could not be downloaded from {repository} ({type(error).__name__})"
        fix = f"Check the network and free disk space, or set {FOLDER_VARIABLE} to a local copy."
        raise InputError(model_id, cause, fix) from None
