"""uvicorn's fast HTTP parser, with two gaps closed."""

from asyncio import Transport

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from streamnb.server.limits import MAX_HEAD_BYTES


class Protocol(HttpToolsProtocol):
    """Bounds a request's head in size and time, and keeps the body of one that offers an upgrade.

    Java's HTTP client offers HTTP/2 by default, and httptools stops reading at any such offer.
    """

    _in_head = False
    _head_bytes = 0

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )

    def data_received(self, data: bytes) -> None:
        if self._in_head:
            self._head_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as offer:
            self._read_again_without_upgrade(data[offer.args[0] :])
        except httptools.HttpParserError:
            self.send_400_response("This is not an HTTP request.")
        else:
            if self._in_head and self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"A request's head may have {MAX_HEAD_BYTES:,} bytes.")

    def on_message_begin(self) -> None:
        self._in_head, self._head_bytes = True, 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._in_head = False
        self._unset_keepalive_if_required()
        super().on_headers_complete()

    def _should_upgrade(self) -> bool:
        return True  # so uvicorn leaves alone each request that offers one

    def _read_again_without_upgrade(self, rest: bytes) -> None:
        method = self.parser.get_method()
        if method == b"CONNECT":
            self.send_400_response("This is not a proxy.")
            return
        lines = [b"%s %s HTTP/1.1" % (method, self.url)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"\r\n".join([*lines, b"", rest]))
