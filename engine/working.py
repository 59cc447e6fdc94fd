"""The loop inside a worker process: run each ordered generator, and report what it yields."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from multiprocessing.queues import Queue
from typing import Any, NamedTuple

from .errors import BarsmithError


class Order(NamedTuple):
    number: int
    work: Callable[..., Iterator[Any]]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class Cancel(NamedTuple):
    number: int


def serve(orders: "Queue[Order | Cancel]", reports: Connection) -> None:
    """Reports are (number, "yielded" or "finished" or "failed", value)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window to answer.
    if hasattr(os, "nice"):
        os.nice(10)  # Typing and sound come first.
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    waiting: dict[int, Order] = {}

    def take(message: Order | Cancel) -> None:
        if isinstance(message, Order):
            waiting[message.number] = message
        else:
            waiting.pop(message.number, None)

    def wanted(order: Order) -> bool:
        while not orders.empty():
            take(orders.get())
        return order.number in waiting

    while True:
        if not waiting:
            take(orders.get())
        elif wanted(order := next(iter(waiting.values()))):
            for kind, value in _run(order):
                if not wanted(order):
                    break
                reports.send((order.number, kind, value))
            waiting.pop(order.number, None)


def _run(order: Order) -> Iterator[tuple[str, object]]:
    try:
        for value in order.work(*order.args, **order.kwargs):
            yield "yielded", value
    except BarsmithError as error:
        yield "failed", str(error)
    else:
        yield "finished", None


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
