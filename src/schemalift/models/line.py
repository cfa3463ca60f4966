"""The line to one model: makes single attempts through its plugin, and lets no secret out."""

import copy
import logging
import threading
from dataclasses import replace

from schemalift.errors import InputError, SchemaliftError
from schemalift.files import storable
from schemalift.models import keys
from schemalift.models.adjustments import STRICT, Adjustments
from schemalift.models.faults import Fault, diagnose
from schemalift.models.plugins import Plugins
from schemalift.models.providers.base import Answer, Attempt
from schemalift.models.providers.choose import provider_of
from schemalift.models.records import Model, Request
from schemalift.models.resolve import endpoint_of

log = logging.getLogger("schemalift")

_LONGEST_MESSAGE = 400


class Line:
    def __init__(self, model: Model, plugins: Plugins, timeout: float) -> None:
        self._model = plugins.exact(model.model_id) or plugins.find(model.name)
        served_as = getattr(self._model, "model_name", None) if model.served_as else ""
        now = (self._model.model_id, endpoint_of(self._model), served_as)
        if now != (model.model_id, model.endpoint, model.served_as):
            cause = "it is no longer served where it was when the run began"
            raise InputError(f"model '{model.name}'", cause, "Run again.")
        self._provider = provider_of(model.plugin)
        self._timeout = timeout
        self._key = keys.find_key(model.key_name, model.key_variable)
        self._secrets = [
            self._key or "",
            *keys.url_secrets(self._provider.endpoint(self._model)),
            *self._provider.secrets(self._model),
        ]
        self._learning = threading.Lock()
        self._told: set[str] = set()
        self.adjustments = Adjustments()
        """What this model has been found to reject, whatever the prompt."""

    def attempt(self, request: Request, adjustments: Adjustments) -> Answer | Fault:
        """A failure comes back as a value, since the exception's chain can hold the key."""
        attempt = Attempt(request, copy.copy(self._model), self._key, self._timeout, adjustments)
        try:
            answer = self._provider.send(attempt)
        except SchemaliftError as error:
            return Fault("model", keys.redact_error(str(error), self._secrets))
        except Exception as error:
            fault = diagnose(error, sent=attempt.sent)
            message = keys.redact_error(fault.message[: 20 * _LONGEST_MESSAGE], self._secrets)
            return replace(fault, message=message[:_LONGEST_MESSAGE].rstrip(". "))
        return replace(
            answer,
            text=self._clean(answer.text),
            finish_reason=self._clean(answer.finish_reason),
            model_version=self._clean(answer.model_version),
        )

    def learn(self, fault: Fault, request: Request) -> None:
        """Spare later requests a rejection, and tell the user once what is left out."""
        with self._learning:
            learnt = self.adjustments.after(fault, request) if fault.kind == "rejected" else None
            if learnt is None:
                return
            self.adjustments = replace(learnt, dropped=learnt.dropped - {STRICT})
            for change in sorted(set(learnt.recorded) - self._told):
                self._told.add(change)
                log.warning("%s: left out %s (%s).", request.model.name, change, fault.message)

    def _clean(self, text: str) -> str:
        return keys.redact_reply(storable(str(text)), self._secrets)
