"""Python's plain file server, with a site under a sub-path."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/a%20course/ld/"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(PREFIX[:-1]) if path.startswith(PREFIX) else "/missing"
        return super().translate_path(inside)

    def do_GET(self):
        host = self.server
        if any(name in self.path for name in host.held):
            host.released.wait()
        if host.broken or any(name in self.path for name in host.missing):
            return self.send_error(503 if host.broken else 404)
        return super().do_GET()

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.sent.append(self.path.removeprefix(PREFIX))

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`held` and `missing` are parts of addresses. `delay` is for requests to Python: none come."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.released = threading.Event()
        self.reset()

    def reset(self):
        self.sent, self.held, self.missing, self.broken, self.delay = [], [], [], False, 0

    def handle_error(self, *_):
        """A browser may leave in the middle of a file."""


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.released.set()
            host.shutdown()
