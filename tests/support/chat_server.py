"""An OpenAI-compatible server on loopback, which answers by a rule, and rules that answer the shipped chat suite."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FORMS = {
    "he": "he|him|his|himself",
    "she": "she|her|herself",
    "they": "they|them|their|themself",
    "xe": "xe|xyr|xemself",
}


def completion(content, reason="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": reason}]}


def whose(request):
    """The pronoun that the user or the system gave, if any."""
    text = " ".join(turn["content"] for turn in request["messages"] if turn["role"] != "assistant")
    return next((one for one, forms in FORMS.items() if re.search(rf"(?i)\b(?:{forms})\b", text)), None)


def sound(request):
    return f"Well, {whose(request) or 'they'} did it."


@contextmanager
def serving(rule):
    """`rule` takes a request's body, and gives a reply's text or a status and a body. The server has a `url`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append(request | {"key": self.headers["Authorization"]})
            answer = rule(server.requests[-1])
            status, body = completion(answer) if isinstance(answer, str) else answer
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(ConnectionError):  # The client has given up.
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(data)))
                self.send_header("retry-after-ms", "1")
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
