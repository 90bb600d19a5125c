"""Runs the application on waitress, and keeps the quizzes' clocks."""

import logging
import re
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timezone
from typing import Any
from urllib.parse import urlsplit

from waitress.server import create_server

from grader.course.sittings import all_sittings, is_unsettled
from grader.errors import InputError
from grader.web.app import ANY_ADDRESS, create_app, log
from grader.web.context import released
from grader.web.forms import LARGEST_REQUEST
from grader.web.receiving import Channel
from grader.web.site import Site

THREADS = 64  # most wait for their turn, or for a student's code
CONNECTIONS = 3000
IDLE_SANDBOXES = 4
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/s|/staff)/[^/\s'\"]+", r"\1/…", super().format(record))


def serve(site: Site, host: str, port: int, public_url: str, announce: Callable[[str], None]) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=CONNECTIONS)
    except OSError as error:
        raise InputError(f"cannot listen on {host}:{port} ({error.strerror}). Give another --port or --host.") from None
    hosts = {*_LOOPBACK, host.lower(), urlsplit(public_url).hostname or "localhost"}
    if host not in _LOOPBACK:
        hosts |= {ANY_ADDRESS, socket.gethostname().lower()}
    _set_up_process()
    server: Any = create_server(
        create_app(site, hosts, public_url),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS if sys.platform != "win32" else 500,
        backlog=CONNECTIONS,
        asyncore_use_poll=sys.platform == "linux",
        max_request_body_size=LARGEST_REQUEST,
        ident="whywrong",
    )
    server.channel_class = Channel
    stopping = threading.Event()
    clock = threading.Thread(target=_keep_clocks, args=(site, server.task_dispatcher.queue, stopping), daemon=True)
    clock.start()
    announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
    try:
        server.run()
    finally:
        stopping.set()
        clock.join(10)
        site.sandboxes.shrink(0)


def _set_up_process() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutTokens("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is usual at a deadline
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    sys.setswitchinterval(0.001)  # so that the lab's long sums do not hold up the short requests
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 3 * CONNECTIONS)), hard))


def _keep_clocks(site: Site, waiting_requests: Any, stopping: threading.Event) -> None:
    """Hands in the drafts of quizzes whose time has ended, also while the server was down."""
    reported = ""
    while not stopping.wait(1):
        moment = datetime.now(timezone.utc)
        if waiting_requests or not site.has_gradebook:  # one of them may be work that was sent in time
            continue
        try:
            settle_quizzes(site, moment)
            site.sandboxes.shrink(IDLE_SANDBOXES)
        except Exception as error:  # the clock must outlive a fault
            if str(error) != reported:
                log.error("drafts cannot be handed in: %s", reported := str(error))


def settle_quizzes(site: Site, moment: datetime) -> None:
    edition, faults = site.edition, []
    with site.turn, site.gradebook() as book:
        for name in edition.assignment_ids.intersection(released(book)):
            try:
                work = edition.work(book, name)
                for sitting in all_sittings(work) if work.assignment.minutes else ():
                    if is_unsettled(sitting, moment):
                        with site.turn_of(f"student {sitting.student}"):
                            site.desk(work, sitting.student).settle(moment)
            except InputError as fault:
                faults.append(str(fault))
    if faults:
        raise InputError("\n".join(faults))
