"""Ending a transfer that stands still, so that its temporary folder is not held for good."""

import asyncio
import time

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# An upload that only drips is stalled too.
SLOWEST_BYTES_A_SECOND = 1000
# A person may pause a download, and a program may work on each part before it reads the next.
DOWNLOAD_PATIENCE = 10


class EndStalls:
    def __init__(self, app: ASGIApp, seconds: float) -> None:
        self.app = app
        self.seconds = seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        allowance, is_uploading, is_given_up = self.seconds, True, False

        async def receive_in_time() -> Message:
            nonlocal allowance, is_uploading
            if not is_uploading:  # This waits for the caller to leave.
                return await receive()
            started = time.monotonic()
            try:
                async with asyncio.timeout(allowance):
                    message = await receive()
            except TimeoutError:
                detail = "The upload stalled, and nothing was stored. Send it again."
                raise HTTPException(408, detail, {"Connection": "close"}) from None
            earned = len(message.get("body", b"")) / SLOWEST_BYTES_A_SECOND
            allowance = min(allowance - (time.monotonic() - started) + earned, self.seconds)
            is_uploading = message.get("more_body", False)
            return message

        async def send_in_time(message: Message) -> None:
            nonlocal is_given_up
            if not is_given_up:  # The rest is dropped, and the server closes a connection whose answer is cut short.
                try:
                    async with asyncio.timeout(DOWNLOAD_PATIENCE * self.seconds):
                        await send(message)
                except TimeoutError:
                    is_given_up = True

        return await self.app(scope, receive_in_time, send_in_time)
