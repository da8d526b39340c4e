"""The command line."""

import argparse
from collections.abc import Sequence

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("ld-playground", description="Serve the playground.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a whole room")
    parser.add_argument("--port", type=_port, default=8050)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    from playground._web.app import create_app
    from playground._web.serving import serve

    serve(create_app(), options.host, options.port, open_browser=not options.no_browser)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a whole number from 0 to 65535")
    return int(text)


if __name__ == "__main__":
    main()
