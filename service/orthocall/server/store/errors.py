"""Why the store cannot do what was asked. The message is meant for the user."""


class NotFoundError(LookupError):
    """The project has no such thing."""


class ConflictError(RuntimeError):
    """What is stored is not in the state that the request needs."""


class GoneError(LookupError):
    """What the caller has seen is no longer what is stored, and it must start again."""
