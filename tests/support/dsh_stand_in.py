"""Something other than the app at the address in `endpoint.json`, for replies that the app never gives."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        route = self.path.partition("?")[0].rpartition("/")[2]
        self.server.routes.append(route)
        status, content = self.server.reply(route)
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`reply` takes the last word of a route, and returns a status and a body."""

    def __init__(self, endpoint, reply):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.routes = reply, []
        self._endpoint, self._original = endpoint, endpoint.read_bytes()
        endpoint.write_text(
            json.dumps(json.loads(self._original) | {"url": f"http://127.0.0.1:{self.server_port}"})
        )
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self._endpoint.write_bytes(self._original)
        self.shutdown()
        self.server_close()
