"""What `paretok lab` and `paretok app` share: loopback, a token and the upload limit."""

import argparse
import os
import secrets

from .arguments import Parser
from .terminal import say

HOST = "127.0.0.1"
UPLOAD_MB = 100
# An upload travels as one websocket message, with a little JSON around it.
TORNADO_SETTINGS = {"websocket_max_message_size": (UPLOAD_MB + 1) * 1_000_000}


def server_parser(command: str, description: str, port: int) -> Parser:
    parser = Parser(prog=f"paretok {command}", description=description)
    about = f"the port; if it is taken, one nearby (default: {port})"
    parser.add_argument("--port", type=_port, default=port, metavar="N", help=about)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _port(word: str) -> int:
    if not (word.isdecimal() and 1 <= int(word) <= 65535):
        raise argparse.ArgumentTypeError(f"{word!r} is not a port from 1 to 65535")
    return int(word)


def new_token() -> str:
    return secrets.token_hex(24)


def share_upload_limit() -> None:
    """Tell the Explorer the limit, through the environment that its kernel inherits."""
    os.environ["PARETOK_UPLOAD_MB"] = str(UPLOAD_MB)


def announce(port: int, path: str, token: str) -> str:
    """Print and return the address to open."""
    address = f"http://{HOST}:{port}{path}?token={token}"
    say(f"Open {address}")
    say(f"Uploads may be up to {UPLOAD_MB} MB. Press Ctrl-C to stop.")
    return address
