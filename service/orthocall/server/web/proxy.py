"""Being served by a proxy, at a scheme and under a path that are not the process's own."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class BehindProxy:
    """Leaves the prefix in `scope["root_path"]`, whether or not the proxy has taken it off the path."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self.app = app
        self.prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if self.prefix:
            scope["root_path"] = self.prefix
            if scope["path"] == self.prefix:
                scope["path"] += "/"
            elif not scope["path"].startswith(f"{self.prefix}/"):
                scope["path"] = self.prefix + scope["path"]

        async def send_without_origin(message: Message) -> None:
            # Starlette's redirect for a stray slash names a scheme and a host, which only the browser knows.
            if message["type"] == "http.response.start" and message["status"] == 307:
                headers = MutableHeaders(scope=message)
                headers["location"] = urlsplit(headers["location"])._replace(scheme="", netloc="").geturl()
            await send(message)

        return await self.app(scope, receive, send_without_origin)


def route_path(scope: Scope) -> str:
    """The path without the prefix."""
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def public_path(scope: Scope, path: str) -> str:
    """One of our paths as a caller must ask for it. Every link, redirect and cookie takes its path from here."""
    return f"{scope.get('root_path', '')}{path}"
