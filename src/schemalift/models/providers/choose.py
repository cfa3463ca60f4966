"""The providers that have a module here."""

from schemalift.models.providers.anthropic import Anthropic
from schemalift.models.providers.base import Provider
from schemalift.models.providers.embedded import Embedded
from schemalift.models.providers.gemini import Gemini
from schemalift.models.providers.ollama import Ollama
from schemalift.models.providers.openai import OpenAI

# OpenAI is last: in `llm`, an installed plugin's name wins over one of the default plugin's.
PROVIDERS: tuple[Provider, ...] = (Embedded(), Anthropic(), Gemini(), Ollama(), OpenAI())


def provider_of(module: str) -> Provider:
    """The provider for a plugin's module, or for any module within it."""
    known = (each for each in PROVIDERS if f"{module}.".startswith(f"{each.plugin}."))
    return next(known, Provider())
