"""Keeps a seat connected to its teacher, for as long as it takes."""

import asyncio
import random
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from cta_resources.errors import CtaError
from cta_runtime.classroom.conversation import Conversation
from cta_runtime.classroom.dialling import dial, lost
from cta_runtime.classroom.invitation import Invitation
from cta_runtime.classroom.messages import Class, Enrol, Enrolled, Hello, encode, from_starter
from cta_runtime.classroom.refusals import Refusal, RefusedError, refusal_in
from cta_runtime.classroom.seat import Seat
from cta_runtime.classroom.shelf import Shelf

FIRST_WAIT, LONGEST_WAIT = 0.25, 4.0  # seconds between tries

_FINAL = (Refusal.REMOVED, Refusal.ELSEWHERE)  # trying again unasked would undo what someone meant


class Link:
    """Lives on an event loop. Its attributes may be read from any thread."""

    def __init__(self, seat: Seat, shelf: Shelf) -> None:
        self.is_connected = False
        self.trouble: CtaError | None = None
        self._seat, self._shelf = seat, shelf
        self._task: asyncio.Task[None] | None = None

    @property
    def refusal(self) -> Refusal | None:
        return trouble.refusal if isinstance(trouble := self.trouble, RefusedError) else None

    @property
    def has_given_up(self) -> bool:
        return self.refusal in _FINAL

    async def start(self) -> None:
        """Also to start again, with another invitation or at the student's wish."""
        await self.stop()
        if self.refusal is Refusal.REMOVED:
            self._seat.store.keep(token="", class_id="", student="")
        self.trouble = None
        self._task = asyncio.create_task(self._keep_trying())
        self._seat.changed()

    async def stop(self) -> None:
        if task := self._task:
            self._task = None
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _keep_trying(self) -> None:
        wait = FIRST_WAIT
        while not self.has_given_up:
            try:
                await self._try()
            except CtaError as error:
                self.trouble = error
            finally:
                wait = FIRST_WAIT if self.is_connected and not self.refusal else min(2 * wait, LONGEST_WAIT)
                self.is_connected = False
            if self.refusal is Refusal.TOKEN:  # the invitation may still let it in, as a new seat
                self._seat.store.keep(token="")
            if self.has_given_up:
                self._seat.play, self._seat.place = None, 0
            self._seat.changed()
            await asyncio.sleep(wait * random.uniform(0.5, 1))  # so that a room does not come back all at once

    async def _try(self) -> None:
        await asyncio.to_thread(self._seat.membership.read_again)
        self._seat.changed()
        if not (invitation := self._seat.membership.invitation):
            return
        connection = await dial(invitation)
        try:
            await self._greet(connection, invitation)
            self.is_connected, self.trouble = True, None
            self._seat.changed()
            await Conversation(connection, self._seat, self._shelf).hold()
        except ConnectionClosed as closed:
            raise refusal_in(closed) or lost() from closed
        finally:
            await connection.close()

    async def _greet(self, connection: ClientConnection, invitation: Invitation) -> None:
        store = self._seat.store
        if not store.memory.token:
            await connection.send(encode(Enrol(invitation.secret.hex(), self._seat.pc)))
            if not isinstance(enrolled := from_starter(await connection.recv()), Enrolled):
                raise RefusedError(Refusal.MALFORMED)
            store.keep(token=enrolled.token, class_id="", student="")
        await connection.send(encode(Hello(store.memory.token)))
        if not isinstance(welcome := from_starter(await connection.recv()), Class):
            raise RefusedError(Refusal.MALFORMED)
        self._seat.enter_class(welcome.class_id)
