"""BrAPI's errors: the body is a JSON string, and bad input is a 400."""

import json

from starlette.datastructures import MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orthocall.server.web.problems import MEDIA_TYPE
from orthocall.server.web.proxy import route_path


class RewordErrors:
    """Turns each problem document under /brapi, whoever made it, into its `detail`."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not route_path(scope).startswith("/brapi/"):
            return await self.app(scope, receive, send)
        problem: Message = {}

        async def reword(message: Message) -> None:
            if problem:
                headers = MutableHeaders(scope=problem)
                del headers["content-type"], headers["content-length"]
                status = 400 if problem["status"] == 422 else problem["status"]
                text = json.dumps(json.loads(message["body"])["detail"])
                await Response(text, status, headers, "application/json")(scope, receive, send)
            elif "headers" in message and MutableHeaders(scope=message).get("content-type") == MEDIA_TYPE:
                problem.update(message)
            else:
                await send(message)

        return await self.app(scope, receive, reword)
