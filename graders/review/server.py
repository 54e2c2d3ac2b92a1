"""Serves the app on loopback, to the one browser that was given its address."""

import hmac
import logging
import os
import secrets
import signal
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Self
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server

from graders.errors import InputError
from graders.messages import LANGUAGES, word
from graders.results import say
from graders.review.app import create
from graders.review.open_batch import OpenBatch

_HOST = "127.0.0.1"
_MAX_BODY_BYTES = 2_000_000


class Server:
    """The port is taken first, so that a busy one is told before any grading."""

    def __init__(self, port: int) -> None:
        try:
            self._socket = socket.create_server((_HOST, port))
        except OSError as error:
            why = os.strerror(error.errno or 0)
            raise InputError("port-taken", port=port, why=why) from None
        self._port, self._token = self._socket.getsockname()[1], secrets.token_hex(16)
        # In the path, unlike in a cookie, the token is not sent to this machine's other servers.
        self.address = f"http://{_HOST}:{self._port}/{self._token}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def serve(self, opened: OpenBatch, lang: str) -> None:
        """Until it is interrupted."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        for number in (
            signal.SIGINT,
            signal.SIGTERM,
        ):  # A script's background job ignores the first.
            signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            create_server(
                self._guarded(create(opened, lang)),
                sockets=[self._socket],
                max_request_body_size=_MAX_BODY_BYTES,
            ).run()

    def _guarded(self, app: WSGIApplication) -> WSGIApplication:
        def guard(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
            token, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
            if self._is_local(environ) and hmac.compare_digest(
                token.encode(), self._token.encode()
            ):
                return app(
                    {**environ, "SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}, respond
                )
            respond("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
            return ["\n".join(word(say("app.refused"), lang) for lang in LANGUAGES).encode()]

        return guard

    def _is_local(self, environ: WSGIEnvironment) -> bool:
        """Another site may name this machine, or point a name of its own at it."""
        host, port = environ.get("HTTP_HOST", ""), "" if self._port == 80 else f":{self._port}"
        is_ours = host in (f"{_HOST}{port}", f"localhost{port}")
        return is_ours and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
