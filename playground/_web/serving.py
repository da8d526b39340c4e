"""Serve the app under waitress, for one person or for a room."""

import errno
import ipaddress
import logging
import os
import socket
import sys
import webbrowser

from dash import Dash
from waitress import create_server

from playground._limits import MAX_UPLOAD_BYTES
from playground._web.copies import Copies, tune_process

_MOST_COPIES = 4


def serve(app: Dash, host: str, port: int, *, open_browser: bool) -> None:
    tune_process()
    count = min(os.cpu_count() or 1, _MOST_COPIES)
    copies = Copies(app.server, count)
    if sys.platform == "linux":  # Elsewhere forking is unsafe, and copies start on demand.
        copies.fork()
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(bound).is_unspecified
    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}/"
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        copies,
        sockets=[listener],
        threads=count + 4,
        recv_bytes=1 << 17,
        connection_limit=900,
        asyncore_use_poll=True,
        max_request_body_size=2 * MAX_UPLOAD_BYTES,
    )
    print(f"Linear Discriminants is running at {address}  (Ctrl+C stops it)", flush=True)
    if everywhere:
        print(f"Hand out http://{_address_in_room()}:{port}/ to the room.", flush=True)
    if open_browser:
        webbrowser.open(address)
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SystemExit(
                f"Port {port} is already in use, perhaps by another playground. "
                f"Stop that program, or choose another port with --port {port + 1}."
            ) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise SystemExit(f"Cannot serve on {host}, port {port}: {reason}.") from None


def _address_in_room() -> str:
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = (a for name, found in psutil.net_if_addrs().items() if name in up for a in found)
    usable = (a.address for a in addresses if a.family == socket.AF_INET)
    return next((a for a in usable if not a.startswith(("127.", "169.254."))), socket.gethostname())
