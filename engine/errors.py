"""The root of the errors that a user can cause, and can do something about."""

from collections.abc import Iterator
from contextlib import contextmanager


class BarsmithError(Exception):
    """Its message is one sentence for the user, naming the file if there is one, and the cause."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn an OSError into a BarsmithError that gives its cause after `failure`: "x could not be saved"."""
    try:
        yield
    except OSError as error:
        raise BarsmithError(f"{failure}: {error.strerror}.") from error
