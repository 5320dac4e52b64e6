"""A network between the browser and a `Server`, which a test can cut and mend."""

import socket
from contextlib import suppress
from threading import Thread


class Proxy:
    """Visit `url` in place of the server's. It outlives a server that is killed and started again.

    Requests reach the server under its own name, so they pass its checks of Host and Origin.
    """

    def __init__(self, server):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._server_port, port = server.port, self._listener.getsockname()[1]
        self._names = [f"localhost:{number}".encode() for number in (port, server.port)]
        self._open, self._whole = set(), True
        self.url = f"http://localhost:{port}"
        Thread(target=self._accept, daemon=True).start()

    def cut(self, silently=False):
        """Drop every connection, and refuse new ones.

        If `silently`, as with Wi-Fi, both ends go on sending, and only `mend` tells them.
        """
        self._whole = False
        if not silently:
            self._drop(*self._open)

    def mend(self):
        self._drop(*self._open)
        self._whole = True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._drop(self._listener, *self._open)

    def _accept(self):
        with suppress(OSError):  # the listener has closed
            while True:
                self._join(self._listener.accept()[0])

    def _join(self, browser):
        server = socket.socket()
        if not self._whole or server.connect_ex(("127.0.0.1", self._server_port)):
            self._drop(browser, server)
            return
        self._open |= {browser, server}
        Thread(target=self._carry, args=(browser, server, *self._names), daemon=True).start()
        Thread(target=self._carry, args=(server, browser), daemon=True).start()

    def _carry(self, source, sink, old=b"", new=b""):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(2**16):
                if self._whole:
                    sink.sendall(data.replace(old, new))
        if self._whole:
            self._drop(source, sink)

    def _drop(self, *ends):
        for end in ends:
            self._open.discard(end)
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)  # which wakes the thread that is reading it
            end.close()
