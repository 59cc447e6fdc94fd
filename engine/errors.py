"""The root of the errors that a user can cause, and can do something about."""


class BarsmithError(Exception):
    """Its message is one sentence for the user, naming the file if there is one, and the cause."""
