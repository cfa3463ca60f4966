"""Each provider's real plugin, over HTTP."""

import json

import pytest
from loopback import KEY, Cut, Drop, Hang, Say, Status, StreamError

from schemalift.models.client import CallFailed

CHAT, RESPONSES, CLAUDE = "gpt-4o-mini", "gpt-5-mini", "claude-haiku-4-5"
GEMINI, OLLAMA = "gemini-2.5-flash", "ollama/tiny"
HOSTED = ["lab/a", "lab/whole", CHAT, RESPONSES, "o1", CLAUDE, GEMINI]
every_provider = pytest.mark.parametrize("name", [*HOSTED, OLLAMA])
hosted = pytest.mark.parametrize("name", HOSTED)

SCHEMA = {
    "type": "object",
    "properties": {"part": {"anyOf": [{"$ref": "#/$defs/Part"}, {"type": "null"}]}},
    "required": ["part"],
    "additionalProperties": False,
    "$defs": {
        "Part": {
            "type": "object",
            "properties": {"parts": {"type": "array", "items": {"$ref": "#/$defs/Part"}}},
            "required": ["parts"],
            "additionalProperties": False,
        }
    },
}


def sent_option(seen, *names):
    body = seen.body
    everything = {**body, **body.get("generationConfig", {}), **body.get("options", {})}
    return next((everything[name] for name in names if name in everything), None)


def sent_limit(seen):
    return sent_option(seen, "max_tokens", "max_output_tokens", "maxOutputTokens", "num_predict")


@every_provider
def test_a_reply_is_stored_untouched_and_not_asked_for_twice(bench, name):
    bench.script(Say(" dose: 5 µM 😀\n", input_tokens=90, output_tokens=7))
    request = bench.request(bench.model(name), system="Be exact.", shared="Context. ")
    reply = bench.client().ask(request)
    assert (reply.text, reply.finish) == (" dose: 5 µM 😀\n", "stop")
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (90, 7)
    assert bench.client(run="2").ask(request) == reply
    (seen,) = bench.server.requests
    assert (seen.system, seen.prompt, seen.key) == ("Be exact.", "Context. Paper.", KEY)
    assert reply.model_version.startswith(seen.model)
    assert sent_option(seen, "temperature") == 0
    assert sent_limit(seen) == request.model.max_output_tokens


@hosted
def test_the_output_limit_holds_a_30_kb_extraction_but_is_not_the_ceiling(bench, name):
    assert 30_000 / 2.5 < bench.model(name).max_output_tokens < 64_000


@every_provider
@pytest.mark.parametrize("text", ["a: [1,", ""])
def test_truncation_is_an_outcome(bench, name, text):
    bench.script(Say(text, finish="length", output_tokens=50))
    reply = bench.client().ask(bench.request(bench.model(name)))
    assert (reply.text, reply.finish, reply.usage.output_tokens) == (text, "length", 50)


@hosted
def test_a_refusal_is_an_outcome(bench, name):
    bench.script(Say("I cannot.", finish="refused"))
    reply = bench.client().ask(bench.request(bench.model(name)))
    assert (reply.text, reply.finish, reply.usage.known) == ("I cannot.", "refused", True)


@pytest.mark.parametrize(
    ("name", "step"),
    [(GEMINI, Say("", finish="blocked")), ("lab/a", Status(400, "Filtered", "content_filter"))],
)
def test_a_blocked_prompt_is_a_refusal(bench, name, step):
    bench.script(step)
    assert bench.client().ask(bench.request(bench.model(name))).finish == "refused"


@hosted
def test_cached_and_reasoning_tokens_are_counted_and_priced(bench, name):
    counts = {"input_tokens": 1000, "cached_tokens": 600, "output_tokens": 50}
    bench.script(Say("a: 1", reasoning_tokens=40, **counts))
    reply = bench.client({name: [2, 10, 0.5]}).ask(bench.request(bench.model(name)))
    assert reply.usage.model_dump(include=set(counts)) == counts
    assert reply.usage.reasoning_tokens == 40
    assert reply.charged_usd == pytest.approx((400 * 2 + 600 * 0.5 + 50 * 10) / 1e6)


@pytest.mark.parametrize("name", ["lab/a", "lab/whole", RESPONSES, "o1", GEMINI, OLLAMA])
def test_absent_usage_is_unknown_not_zero(bench, name):
    bench.script(Say("a: 1", usage=False))
    reply = bench.client().ask(bench.request(bench.model(name)))
    assert (reply.text, reply.usage.input_tokens, reply.usage.output_tokens) == ("a: 1", None, None)


@every_provider
def test_each_passing_fault_costs_exactly_one_more_request(bench, name):
    html = Status(502, raw="<html>Bad Gateway</html>")
    faults = [Status(500), Status(529), Status(429), html, Cut(), Cut(tidy=False)]
    faults += [StreamError(), Drop(), Status(200, raw="")]
    bench.script(*faults, "whole: true")
    reply = bench.client(attempts=len(faults) + 1, backoff=0).ask(bench.request(bench.model(name)))
    assert reply.text == "whole: true"
    assert len(bench.server.requests) == len(faults) + 1


@every_provider
@pytest.mark.parametrize("fault", [Status(500), Cut()])
def test_retries_happen_in_one_layer_and_a_failure_stores_nothing(bench, name, fault):
    bench.script(fault)
    with pytest.raises(CallFailed, match="no reply in 3 attempts"):
        bench.client().ask(bench.request(bench.model(name)))
    assert len(bench.server.requests) == 3
    assert list(bench.store) == []


@pytest.mark.parametrize("name", [CHAT, CLAUDE, GEMINI, OLLAMA])
def test_silence_times_out_and_retry_after_is_kept(bench, name):
    bench.script(Hang(30), Status(503, headers={"Retry-After": "0.2"}), "a: 1")
    client = bench.client(timeout=0.4, attempts=6)
    assert client.ask(bench.request(bench.model(name))).text == "a: 1"
    hung, told, last = (seen.time for seen in bench.server.requests[:3])
    assert told - hung < 30
    assert last - told >= 0.2


@every_provider
def test_a_rejected_temperature_is_left_out_recorded_and_not_sent_again(bench, name):
    def answer(seen):
        if sent_option(seen, "temperature") is None:
            return "a: 1"
        return Status(400, "Unsupported parameter: 'temperature' is not supported with this model.")

    bench.server.answer = answer
    client = bench.client(attempts=1)
    replies = [client.ask(request) for request in bench.requests(2, bench.model(name))]
    assert [reply.dropped_options for reply in replies] == [("temperature",)] * 2
    assert len(bench.server.requests) == 3


def test_the_output_limit_is_renamed_and_lowered_as_a_gateway_asks(bench):
    bench.script(
        Status(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        Status(400, "max_tokens is too large: 16384. This model supports at most 4096 tokens."),
        Status(400, "Unknown field: stream_options"),
        "a: 1",
    )
    reply = bench.client(attempts=1).ask(bench.request())
    body = bench.server.requests[-1].body
    assert body["max_completion_tokens"] == 4096
    assert not body.keys() & {"max_tokens", "stream_options"}
    assert reply.dropped_options == ("output_above_4096",)


def test_room_for_the_answer_gives_way_before_a_prompt_is_called_too_long(bench):
    def answer(seen):
        limit = sent_limit(seen)
        message = f"Maximum context length is 8192 tokens (900 in messages, {limit} in completion)"
        return Status(400, message) if 900 + limit > 8192 else "a: 1"

    bench.server.answer = answer
    assert bench.client().ask(bench.request()).finish == "stop"
    assert sent_limit(bench.server.requests[-1]) == 4096


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        (CHAT, Status(400, "Please reduce the length.", "context_length_exceeded")),
        (RESPONSES, StreamError("Your input exceeds the context window of this model.")),
        (CLAUDE, Status(400, "prompt is too long: 210000 tokens > 200000 maximum")),
        (GEMINI, Status(400, "The input token count (9) exceeds the maximum number allowed (8).")),
        (OLLAMA, Status(400, "the input length exceeds the context length")),
    ],
)
def test_a_providers_own_verdict_on_length_is_stored(bench, name, fault):
    bench.script(fault)
    request = bench.request(bench.model(name))
    assert bench.client().ask(request).finish == "too_long"
    assert bench.client(offline=True).ask(request).finish == "too_long"
    assert len(bench.server.requests) == 1


@pytest.mark.parametrize(
    ("name", "fault", "words"),
    [
        (CHAT, Status(401, "Incorrect API key provided"), "llm keys set openai"),
        (CHAT, Status(429, "Check your plan", "insufficient_quota"), "no quota"),
        (CLAUDE, Status(400, "Your credit balance is too low"), "no quota"),
        (GEMINI, Status(400, "API key not valid. Please pass a valid API key."), "the key"),
        ("lab/a", Status(400, "Budget has been exceeded!"), "no quota"),
        ("lab/a", Status(429, headers={"Retry-After": 7200}), "120 minutes"),
        (OLLAMA, Status(404, "model 'tiny' not found"), "cannot be used"),
    ],
)
def test_a_lasting_fault_is_not_tried_again(bench, name, fault, words):
    bench.script(fault)
    errors = bench.ask_all(bench.client(), bench.requests(3, bench.model(name)), threads=1)
    (message,) = set(map(str, errors))
    assert words in message
    assert len(bench.server.requests) == 1


def test_geminis_minute_quota_is_a_rate_limit_and_its_daily_quota_is_not(bench):
    def exhausted(quota):
        details = [{"violations": [{"quotaId": quota}]}, {"retryDelay": "0.2s"}]
        error = {"message": "You exceeded your current quota", "status": "RESOURCE_EXHAUSTED"}
        return Status(429, raw=json.dumps({"error": {**error, "details": details}}, indent=1))

    bench.script(exhausted("RequestsPerMinute"), exhausted("RequestsPerDay"))
    with pytest.raises(CallFailed, match="no quota"):
        bench.client().ask(bench.request(bench.model(GEMINI)))
    first, second = bench.server.requests
    assert second.time - first.time >= 0.2


@pytest.mark.parametrize(
    ("name", "find"),
    [
        (CHAT, lambda body: body["response_format"]["json_schema"]["schema"]),
        (RESPONSES, lambda body: body["text"]["format"]["schema"]),
        ("claude-sonnet-4-6", lambda body: body["output_config"]["format"]["schema"]),
        ("claude-3-haiku", lambda body: body["tools"][0]["input_schema"]),
        (GEMINI, lambda body: body["generationConfig"]["responseJsonSchema"]),
        (OLLAMA, lambda body: body["format"]),
    ],
)
def test_a_response_schema_reaches_the_provider(bench, name, find):
    bench.script('{"part": null}')
    reply = bench.client().ask(bench.request(bench.model(name), response_schema=SCHEMA))
    assert reply.text == '{"part": null}'
    assert find(bench.server.requests[0].body) == SCHEMA


OPEN = {"type": "object", "properties": {"dose": {"type": "number"}}}


@pytest.mark.parametrize(("name", "is_strict"), [(CHAT, True), ("lab/a", False)])
def test_openai_alone_gets_the_schema_in_strict_form(bench, name, is_strict):
    bench.client().ask(bench.request(bench.model(name), response_schema=OPEN))
    strict = {
        "type": "object",
        "properties": {"dose": {"anyOf": [{"type": "number"}, {"type": "null"}]}},
        "required": ["dose"],
        "additionalProperties": False,
    }
    sent = bench.server.requests[0].body["response_format"]["json_schema"]
    assert (sent["schema"], "strict" in sent) == (strict if is_strict else OPEN, is_strict)


@pytest.mark.parametrize("name", [RESPONSES, CLAUDE])
def test_a_schema_too_large_to_enforce_is_sent_as_a_guide_and_that_is_recorded(bench, name):
    bench.script(Status(400, "Schema is too complex."), '{"dose": 1}')
    client, model = bench.client(), bench.model(name)
    reply = client.ask(bench.request(model, response_schema=OPEN))
    assert (reply.text, reply.dropped_options) == ('{"dose": 1}', ("strict_schema",))
    assert json.dumps(OPEN) in json.dumps(bench.server.requests[1].body)
    assert client.ask(bench.request(model)).dropped_options == ()


def test_a_model_that_takes_no_schema_fails_with_no_request(bench):
    bench.server.gateway(bench.llm_dir, ["lab/a"], supports_schema=False)
    with pytest.raises(CallFailed, match="does not support schemas"):
        bench.client().ask(bench.request(response_schema=SCHEMA))
    assert bench.server.requests == []


def test_claude_caches_the_shared_context_and_not_the_paper(bench):
    bench.script(Say("a: 1", input_tokens=1000, cache_write_tokens=800, output_tokens=0))
    request = bench.request(bench.model(CLAUDE), shared="Context. ")
    reply = bench.client({CLAUDE: [1, 5]}).ask(request)
    assert bench.server.requests[0].body["messages"][0]["content"] == [
        {"type": "text", "text": "Context. ", "cache_control": {"type": "ephemeral"}},
        {"type": "text", "text": "Paper."},
    ]
    assert reply.charged_usd == pytest.approx((200 + 800 * 1.25) / 1e6)


def test_a_responses_model_can_be_sent_to_chat_completions(bench):
    bench.script(Status(500))
    with pytest.raises(CallFailed):
        bench.client().ask(
            bench.request(bench.model(RESPONSES, options={"chat_completions": True}))
        )
    assert [seen.api for seen in bench.server.requests] == ["chat"] * 3


def test_ollamas_window_grows_with_the_prompt_and_it_is_told_not_to_cut(bench):
    model = bench.model(OLLAMA, options={"max_tokens": 100})
    replies = [bench.client().ask(bench.request(model, "word " * n)) for n in (10, 5000, 9000)]
    assert [reply.finish for reply in replies] == ["stop", "stop", "too_long"]
    assert [seen.body["options"]["num_ctx"] for seen in bench.server.requests] == [4096, 8192]
    assert all(seen.body["truncate"] is False for seen in bench.server.requests)


def test_a_prompt_that_an_old_ollama_cut_is_too_long(bench):
    bench.server.answer = lambda seen: Say("a: 1", input_tokens=seen.body["options"]["num_ctx"])
    reply = bench.client().ask(bench.request(bench.model(OLLAMA)))
    assert (reply.finish, reply.text) == ("too_long", "")
