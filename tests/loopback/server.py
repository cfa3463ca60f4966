"""The server itself, and the settings that point each real `llm` plugin at it."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from loopback.formats import BY_PATH_END
from loopback.script import Cut, Drop, Hang, Say, Seen, Status, StreamError

KEY = "sk-MARKER-7f3a9c1e5b2d8046-never-in-a-file"


class Server:
    """`answer` maps a `Seen` request to text, or to any step of `loopback.script`."""

    def __init__(self, answer=lambda seen: "{}", delay=0.0, ollama_window=8192):
        self.answer = answer
        self.delay = delay
        self.ollama_window = ollama_window
        self.requests = []
        self.in_flight = 0
        self.most_in_flight = 0
        self.closing = threading.Event()
        self._counting = threading.Lock()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def gateway(self, llm_user_dir, model_ids, key=KEY, **settings):
        """Declare these models as served here, beside any others. Returns the environment.

        The server sees `lab/a` as `a`. `settings` go into each entry, as `can_stream=False` does.
        """
        folder = Path(llm_user_dir)
        folder.mkdir(parents=True, exist_ok=True)
        models_file, keys_file = folder / "extra-openai-models.yaml", folder / "keys.json"
        entries = yaml.safe_load(models_file.read_text()) if models_file.exists() else []
        entries = [entry for entry in entries if entry["model_id"] not in model_ids]
        keys = json.loads(keys_file.read_text()) if keys_file.exists() else {}
        for model_id in model_ids:
            gateway, _, name = model_id.rpartition("/")
            entry = {"model_id": model_id, "model_name": name, "api_base": f"{self.url}/v1"}
            if key:
                entry["api_key_name"] = gateway or "loopback"
                keys[entry["api_key_name"]] = key
            entries.append({**entry, "supports_schema": True, **settings})
        models_file.write_text(yaml.safe_dump(entries))
        keys_file.write_text(json.dumps(keys))
        return {"LLM_USER_PATH": str(folder)}

    def providers(self, key=KEY):
        """The environment that sends OpenAI's and Anthropic's own models, and Ollama's, here.

        Ollama has one model, `ollama/tiny:latest`.
        """
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": key,
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": key,
            "OLLAMA_HOST": self.url,
            "OLLAMA_API_KEY": key,
        }

    def redirect_gemini(self, monkeypatch, key=KEY):
        """Gemini's address is fixed in its plugin, so this works within one process only."""
        import httpx

        stream = httpx.stream

        def redirected(method, url, **request):
            return stream(method, self.url + urlsplit(url).path, **request)

        monkeypatch.setattr(httpx, "stream", redirected)
        monkeypatch.setenv("LLM_GEMINI_KEY", key)

    def reset(self):
        """Let go of the requests that hang, and forget all that was seen."""
        self.closing.set()
        while self.in_flight:
            time.sleep(0.005)
        self.closing = threading.Event()
        self.requests, self.most_in_flight = [], 0

    def take(self, seen):
        """Count a request while it is in flight, and decide what to do with it."""
        with self._counting:
            self.requests.append(seen)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            step = self.answer(seen)
            self.closing.wait(step.seconds if isinstance(step, Hang) else self.delay)
            return Say(step) if isinstance(step, str) else step
        finally:
            with self._counting:
                self.in_flight -= 1


class _Http(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # the client was killed, or gave up
            super().handle()

    def do_GET(self):
        if self.path != "/api/tags":
            return self._send(404, "{}")
        return self._send(200, json.dumps({"models": [{"model": "tiny:latest", "digest": "d"}]}))

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        if len(raw) < length:
            raise ConnectionError
        server, path = self.server.owner, urlsplit(self.path).path
        if path == "/api/show":
            facts = {"general.architecture": "llama", "llama.context_length": server.ollama_window}
            return self._send(
                200, json.dumps({"capabilities": ["completion"], "model_info": facts})
            )
        wire = next((wire for end, wire in BY_PATH_END.items() if path.endswith(end)), None)
        if wire is None:
            return self._send(404, "{}")
        body = json.loads(raw)
        headers = {name.lower(): value for name, value in self.headers.items()}
        key = headers.get("x-api-key") or headers.get("x-goog-api-key")
        key = key or headers.get("authorization", "").removeprefix("Bearer ")
        seen = Seen(wire.name, *wire.read(path, body), body, headers, key, time.monotonic())
        return self._play(wire, seen, server.take(seen))

    def _play(self, wire, seen, step):
        if isinstance(step, Drop | Hang):
            self.close_connection = True
        elif isinstance(step, Status):
            body = json.dumps(wire.error(step)) if step.raw is None else step.raw
            self._send(step.status, body, step.headers)
        else:
            say = _counted(seen, step if isinstance(step, Say) else Say(getattr(step, "text", "")))
            if wire.streams(seen.body):
                self._stream(wire, step, *wire.events(seen, say))
            else:
                whole = json.dumps(wire.whole(seen, say))
                self._send(200, whole if isinstance(step, Say) else whole[: len(whole) // 2])

    def _stream(self, wire, step, opening, texts, closing):
        if isinstance(step, Cut):
            texts, closing = texts[:1], []
        elif isinstance(step, StreamError):
            texts, closing = texts[:1], [wire.stream_error(step.message)]
        self.send_response(200)
        self.send_header("Content-Type", wire.content_type)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        events = [event.encode() for event in (*opening, *texts, *closing)]
        self.close_connection = isinstance(step, Cut) and not step.tidy
        end = b"" if self.close_connection else b"0\r\n\r\n"
        self.wfile.write(b"".join(b"%x\r\n%s\r\n" % (len(e), e) for e in events) + end)

    def _send(self, status, body, headers=None):
        content = body.encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, str(value))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


def _counted(seen, say):
    counts = {
        "input_tokens": len(seen.system + seen.prompt) // 4 + 1,
        "output_tokens": len(say.text) // 4 + 1 + say.reasoning_tokens,
    }
    return replace(say, **{name: n for name, n in counts.items() if getattr(say, name) is None})
