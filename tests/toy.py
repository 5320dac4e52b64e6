"""A whole live game: who can guess the number first? The host does all that is not its rules."""

import asyncio
import random
from typing import Annotated

from msgspec import Meta, Struct

from cranium.dashboard.components.assets import Component, modules
from cranium.dashboard.rooms import Action, Clock, Lobby, Question, Room, download, joining
from cranium.engine import CraniumError


class State(Struct):
    secret: int
    clock: Clock
    guesses: list[tuple[str, int]]


class Open(Action): ...


class Guess(Action):
    number: Annotated[int, Meta(ge=1, le=100)]


class Export(Question): ...


class Door(Lobby):
    KIND, MESSAGES = "toy door", Open

    def obey(self, visitor, action, documents):
        code = joining.new_code(documents, Guessing.KIND)
        documents.put(Guessing.KIND, code, State(random.randint(51, 100), Clock(60), []))
        return {"go": code}

    def screen(self, visitor):
        return {}


class Guessing(Room[State]):
    KIND, STATE, MESSAGES = "toy", State, Guess | Export

    def obey(self, visitor, action, documents):
        if self.state.clock.rung:
            raise CraniumError("time is up")
        self.state.guesses.append((visitor.player, action.number))
        self.state.clock.running = True

    def answer(self, visitor, question):
        return download("guesses.txt", str([number for _, number in self.state.guesses]))

    def screen(self, visitor):
        """Each player sees only their own guesses."""
        own = [number for player, number in self.state.guesses if player == visitor.player]
        return {"own": own, "won": self.state.secret in own, "count": len(self.state.guesses)}

    def step(self, visitor):
        return sum(player == visitor.player for player, _ in self.state.guesses)

    def clock(self, visitor):
        return self.state.clock

    def chores(self):
        """A bot guesses after every third guess."""
        count = len(self.state.guesses)
        return {count: lambda: asyncio.sleep(0, Guess(1))} if count % 4 == 3 else {}


class ToyView(Component):
    _importmap = modules("rooms/client")
    _esm = """
    import {html, panelView, useDraft} from "cranium/components/ui"
    import {Frame, useAddress, useRoom} from "cranium/rooms/client"

    export const render = panelView(() => {
      const [{code}, go] = useAddress()
      const entry = code ? {kind: "toy", room: code} : {kind: "toy door"}
      const room = useRoom(entry, reply => reply.go && go({code: reply.go}))
      const [typed, type] = useDraft(code)
      const guess = () => room.send("guess", {number: Number(typed)})
      return room.parts && html`<${Frame} room=${room}>${code
        ? html`<input value=${typed} onInput=${event => type(event.target.value)}/>
            <button onClick=${guess}>Guess</button><output>${room.parts.own.join()}</output>`
        : html`<button onClick=${() => room.send("open")}>Open</button>`}<//>`
    })
    """


ROOMS, page = (Door, Guessing), ToyView
