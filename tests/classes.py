"""A class without browsers."""

import csv
import io

from guests import House

from cranium.dashboard.cards import Box
from cranium.dashboard.classroom.view import ROOMS
from cranium.dashboard.storage import new_key

LOBBY, ROOM = ROOMS


class School(House):
    """One room, with its `teacher` in it."""

    def __init__(self, folder, seed=5):
        super().__init__(folder)
        lobby = self.enter(LOBBY)
        self.code = lobby.send("open")["go"]
        self.teacher = self.enter(ROOM, self.code, lobby["rooms"][self.code], lobby.visitor.player)
        self.teach = self.teacher.send
        self.teacher.room.state.seed = seed

    def join(self, name, player=None):
        (student := self.enter(ROOM, self.code, new_key(), player)).send("join", name=name)
        return student

    def begin(self, key, stage):
        self.teach("begin", key=key)
        self.teach("pace", stage=stage)

    def table(self, name):
        while "share" in (reply := self.teach("export", table=name)):
            self.settle()
        return list(csv.DictReader(io.StringIO(reply["download"]["text"])))

    def entry(self, name):
        return next(entry for entry in self.teacher["roster"] if entry["name"] == name)

    def restart(self):
        """The room is read from the disk again, and everybody is sent all of it."""
        host = self.teacher.host
        host.__init__(self.database, host.kind, host.key)
        for guest in self.guests:
            if guest.host is host:
                guest.parts, guest.seat = {}, type(guest.seat)(guest.visitor, self.now)
        self.turn(host)


def hand_of(student):
    """Their cards, as only the server knows them."""
    return list(map(Box().get, student.room.student(student.visitor).work["cards"].hand.cards))
