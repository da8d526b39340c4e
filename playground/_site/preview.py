"""Serves the folder that this file is in, to this computer only: python preview.py [PORT]

A build copies it into each site. Unlike `python -m http.server` it does not ask the system for a
script's type. Windows may answer "text/plain", and a browser runs no module that is sent as that.
"""

import argparse
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _TYPES


class Server(ThreadingHTTPServer):
    # The page asks for all its modules at once.
    request_queue_size = 128


def main() -> None:
    parser = argparse.ArgumentParser(description="Try this site before publishing it.")
    parser.add_argument("port", metavar="PORT", nargs="?", type=int, default=8000)
    port = parser.parse_args().port
    handler = partial(Handler, directory=str(Path(__file__).resolve().parent))
    try:
        server = Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise SystemExit(f"Cannot serve on port {port}: {error}. Name another PORT.") from None
    print(f"The site is at http://127.0.0.1:{server.server_port}/  (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
