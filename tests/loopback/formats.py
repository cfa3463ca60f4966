"""Each provider's requests, replies, streams and errors, as they are on the wire.

`events` gives a stream as (opening, text events, closing), so that it can be cut anywhere.
"""

import json


def _text(content):
    if isinstance(content, str):
        return content
    return "".join(part.get("text", "") for part in content or ())


def _by_role(messages):
    return tuple(
        "".join(_text(message["content"]) for message in messages if message["role"] in roles)
        for roles in (("system", "developer"), ("user",))
    )


def _pieces(text):
    half = len(text) // 2
    return [text[:half], text[half:]]


def _sse(data, named=False):
    name = f"event: {data['type']}\n" if named else ""
    return f"{name}data: {json.dumps(data)}\n\n"


class Chat:
    name = "chat"
    content_type = "text/event-stream"
    finishes = {"stop": "stop", "length": "length", "refused": "stop"}

    def read(self, path, body):
        return body["model"], *_by_role(body["messages"])

    def streams(self, body):
        return bool(body.get("stream"))

    def error(self, fault):
        return {"error": {"message": fault.message, "type": "error", "code": fault.code}}

    def stream_error(self, message):
        return _sse({"error": {"message": message, "type": "server_error"}})

    def _usage(self, say):
        return {
            "prompt_tokens": say.input_tokens,
            "completion_tokens": say.output_tokens,
            "total_tokens": say.input_tokens + say.output_tokens,
            "prompt_tokens_details": {"cached_tokens": say.cached_tokens},
            "completion_tokens_details": {"reasoning_tokens": say.reasoning_tokens},
        }

    def _frame(self, seen, kind, choices, **more):
        model = f"{seen.model}-v1"
        return {"id": "c", "object": kind, "created": 1, "model": model, "choices": choices, **more}

    def whole(self, seen, say):
        message = {
            "role": "assistant",
            "refusal" if say.finish == "refused" else "content": say.text,
        }
        choice = {"index": 0, "message": message, "finish_reason": self.finishes[say.finish]}
        usage = {"usage": self._usage(say)} if say.usage else {}
        return self._frame(seen, "chat.completion", [choice], **usage)

    def events(self, seen, say):
        def chunk(delta, finish=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return _sse(self._frame(seen, "chat.completion.chunk", [choice]))

        field = "refusal" if say.finish == "refused" else "content"
        closing = [chunk({}, self.finishes[say.finish])]
        if say.usage and seen.body.get("stream_options", {}).get("include_usage"):
            usage = self._usage(say)
            closing.append(_sse(self._frame(seen, "chat.completion.chunk", [], usage=usage)))
        texts = [chunk({field: piece}) for piece in _pieces(say.text)]
        return [chunk({"role": "assistant", "content": ""})], texts, [*closing, "data: [DONE]\n\n"]


class Responses(Chat):
    name = "responses"

    def read(self, path, body):
        return body["model"], body.get("instructions", ""), _by_role(body["input"])[1]

    def stream_error(self, message):
        response = {"status": "failed", "error": {"code": "server_error", "message": message}}
        return _sse({"type": "response.failed", "response": response}, named=True)

    def whole(self, seen, say):
        part = {"type": "output_text", "text": say.text, "annotations": []}
        if say.finish == "refused":
            part = {"type": "refusal", "refusal": say.text}
        usage = {
            "input_tokens": say.input_tokens,
            "output_tokens": say.output_tokens,
            "total_tokens": say.input_tokens + say.output_tokens,
            "input_tokens_details": {"cached_tokens": say.cached_tokens},
            "output_tokens_details": {"reasoning_tokens": say.reasoning_tokens},
        }
        cut = say.finish == "length"
        return {
            "id": "r",
            "object": "response",
            "model": f"{seen.model}-v1",
            "status": "incomplete" if cut else "completed",
            "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
            "output": [{"type": "message", "id": "m", "role": "assistant", "content": [part]}],
            "usage": usage if say.usage else None,
        }

    def events(self, seen, say):
        def event(kind, **data):
            return _sse({"type": f"response.{kind}", **data}, named=True)

        whole = self.whole(seen, say)
        item = whole["output"][0]
        kind = "refusal.delta" if say.finish == "refused" else "output_text.delta"
        return (
            [
                event("created", response={**whole, "status": "in_progress", "output": []}),
                event("output_item.added", output_index=0, item={**item, "content": []}),
            ],
            [event(kind, item_id="m", output_index=0, delta=p) for p in _pieces(say.text)],
            [
                event("output_item.done", output_index=0, item=item),
                event(whole["status"], response=whole),
            ],
        )


class Anthropic(Chat):
    name = "anthropic"
    finishes = {"stop": "end_turn", "length": "max_tokens", "refused": "refusal"}

    def read(self, path, body):
        return body["model"], _text(body.get("system")), _by_role(body["messages"])[1]

    def error(self, fault):
        error = {"type": fault.code or "api_error", "message": fault.message}
        return {"type": "error", "error": error}

    def stream_error(self, message):
        error = {"type": "overloaded_error", "message": message}
        return _sse({"type": "error", "error": error}, named=True)

    def events(self, seen, say):
        def event(kind, **data):
            return _sse({"type": kind, **data}, named=True)

        usage = {
            "input_tokens": say.input_tokens - say.cached_tokens - say.cache_write_tokens,
            "cache_read_input_tokens": say.cached_tokens,
            "cache_creation_input_tokens": say.cache_write_tokens,
            "output_tokens": 1,
        }
        message = {"id": "m", "type": "message", "role": "assistant", "content": []}
        message |= {"model": f"{seen.model}-v1", "stop_reason": None, "usage": usage}
        block, kind, field = {"type": "text", "text": ""}, "text_delta", "text"
        if tool := seen.body.get("tool_choice", {}).get("name"):
            block = {"type": "tool_use", "id": "t", "name": tool, "input": {}}
            kind, field = "input_json_delta", "partial_json"
        final = {
            "output_tokens": say.output_tokens,
            "output_tokens_details": {"thinking_tokens": say.reasoning_tokens},
        }
        return (
            [
                event("message_start", message=message),
                event("content_block_start", index=0, content_block=block),
            ],
            [
                event("content_block_delta", index=0, delta={"type": kind, field: piece})
                for piece in _pieces(say.text)
            ],
            [
                event("content_block_stop", index=0),
                event(
                    "message_delta", delta={"stop_reason": self.finishes[say.finish]}, usage=final
                ),
                event("message_stop"),
            ],
        )


class Gemini:
    name = "gemini"
    content_type = "application/json"
    finishes = {"stop": "STOP", "length": "MAX_TOKENS", "refused": "RECITATION"}

    def read(self, path, body):
        model = path.rpartition("/")[2].partition(":")[0]
        system = _text(body.get("systemInstruction", {}).get("parts"))
        return model, system, _text(body["contents"][0]["parts"])

    def streams(self, body):
        return True

    def error(self, fault):
        return [{"error": {"code": fault.status, "message": fault.message, "status": fault.code}}]

    def stream_error(self, message):
        return json.dumps({"error": {"code": 503, "message": message}}) + "]"

    def events(self, seen, say):
        def event(**data):
            return json.dumps({**data, "modelVersion": f"{seen.model}-v1"})

        counts = {
            "promptTokenCount": say.input_tokens,
            "candidatesTokenCount": say.output_tokens - say.reasoning_tokens,
            "thoughtsTokenCount": say.reasoning_tokens,
            "cachedContentTokenCount": say.cached_tokens,
        }
        usage = {"usageMetadata": {k: n for k, n in counts.items() if n}} if say.usage else {}
        if say.finish == "blocked":
            return ["["], [], [event(promptFeedback={"blockReason": "OTHER"}, **usage), "]"]
        texts = [
            event(candidates=[{"content": {"role": "model", "parts": [{"text": piece}]}}]) + ","
            for piece in _pieces(say.text)
        ]
        last = event(candidates=[{"finishReason": self.finishes[say.finish]}], **usage)
        return ["["], texts, [last, "]"]


class Ollama(Chat):
    name = "ollama"
    content_type = "application/x-ndjson"

    def error(self, fault):
        return {"error": fault.message}

    def stream_error(self, message):
        return json.dumps({"error": message}) + "\n"

    def events(self, seen, say):
        def line(text, **more):
            message = {"role": "assistant", "content": text}
            return json.dumps({"model": seen.model, "message": message, **more}) + "\n"

        counts = {"prompt_eval_count": say.input_tokens, "eval_count": say.output_tokens}
        last = line("", done=True, done_reason=say.finish, **(counts if say.usage else {}))
        return [], [line(piece, done=False) for piece in _pieces(say.text)], [last]


BY_PATH_END = {
    "/chat/completions": Chat(),
    "/responses": Responses(),
    "/v1/messages": Anthropic(),
    ":streamGenerateContent": Gemini(),
    "/api/chat": Ollama(),
}
