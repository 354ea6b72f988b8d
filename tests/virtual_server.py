"""A server on virtual time, with no connections."""

import time

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.server import Server
from arcade_ecs.session.request import Request
from support import PATIENCE_S


class VirtualServer:
    def __init__(self, folder, games=(), **limits):
        self.time = VirtualTime()
        catalogue = Catalogue(dict(games))
        self.server = Server(folder, lambda: self.time.scheduler, Limits(**limits), catalogue)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for member in list(self.server.online):
            self.server.leave(member)
        self.server.close()

    def admit(self, name, fingerprint=None):
        return self.server.admit(fingerprint or f"SHA256:{name}", name, self.time.scheduler)

    def meet(self, game, names, **chosen):
        """Gives the room, and its members by seat."""
        request = Request(game, self.server.catalogue.load(game), chosen)
        members = [self.admit(name) for name in names]
        for member in members:
            (room := self.server.rooms.find(member, request, "attic")).sit(member)
        return self.opened(room), members

    def opened(self, room):
        """The room, once its worker has opened the game."""
        deadline = time.monotonic() + PATIENCE_S
        while room.opening:
            assert time.monotonic() < deadline
            time.sleep(0.001)
            self.time.advance(0)
        return room

    def settled(self, member):
        """Their arcade, once it has stored all that it was given."""
        self.server.players.worker.submit(lambda: None).result(PATIENCE_S)
        member.arcade.worker.submit(lambda: None).result(PATIENCE_S)
        return member.arcade

    def rows(self, member):
        return self.settled(member).scores.rows()

    def wait_for_recordings(self, room):
        """A room that has ended hands them out, and then its folder goes."""
        deadline = time.monotonic() + PATIENCE_S
        while room.folder.exists():
            assert time.monotonic() < deadline
            time.sleep(0.002)
