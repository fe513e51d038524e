"""The exceptions and the warning of the package."""


class Error(Exception):
    """The base of the package's own exceptions. A file that cannot be opened raises `OSError`."""


class UsageError(Error, ValueError):
    """An argument is out of range, or contradicts another."""


class DataError(Error, ValueError):
    """The data is malformed or ambiguous, or does not suit the job."""


class TooManyResultsError(Error):
    """A search has more results than `max_results` allows."""


class CooccurWarning(UserWarning):
    """Says why a result may mislead, or why it is empty."""
