"""How waitress takes a request in: it notes when that arrived, and keeps the start of a form that is too large."""

from copy import copy
from datetime import datetime, timezone
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import FixedStreamReceiver
from waitress.task import WSGITask
from werkzeug.http import parse_options_header

from grader.submissions.files import MEGABYTE
from grader.web.context import ARRIVED
from grader.web.forms import CUT_SHORT, LARGEST_REQUEST

KEPT = 4 * MEGABYTE  # far more than may be typed
LARGEST_DRAINED = 1000 * MEGABYTE


class _FormStart(FixedStreamReceiver):
    """Typed fields come before the files. The rest is read and dropped, so that the browser gets to the answer."""

    def __init__(self, length: int, buffer: OverflowableBuffer, boundary: str) -> None:
        super().__init__(length, buffer)
        self._ending = f"\r\n--{boundary}--\r\n".encode("latin-1", errors="replace")

    def received(self, data: bytes) -> int:
        data = data[: self.remain]
        self.buf.append(data[: KEPT - len(self)])
        self.remain -= len(data)
        if not self.remain:
            self.buf.append(self._ending)
            self.completed = True
        return len(data)


class _Parser(HTTPRequestParser):
    arrived: datetime

    def received(self, data: bytes) -> int:
        self.arrived = datetime.now(timezone.utc)
        return super().received(data)

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        kind, options = parse_options_header(self.headers.get("CONTENT_TYPE"))
        if kind == "multipart/form-data" and self.content_length >= LARGEST_REQUEST:
            self.adj = copy(self.adj)  # other requests share it
            self.adj.max_request_body_size = LARGEST_DRAINED
            buffer = OverflowableBuffer(self.adj.inbuf_overflow)
            self.body_rcv = _FormStart(self.content_length, buffer, options.get("boundary", ""))


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environment: Any = super().get_environment()
        environment[ARRIVED] = getattr(self.request, "arrived", None) or datetime.now(timezone.utc)
        if isinstance(body := getattr(self.request, "body_rcv", None), _FormStart):
            environment[CUT_SHORT] = True
            environment["CONTENT_LENGTH"] = str(len(body))
        return environment


class Channel(HTTPChannel):
    parser_class, task_class = _Parser, _Task
