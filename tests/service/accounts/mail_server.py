"""Just enough of an SMTP server, on loopback."""

from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, TCPServer
from threading import Thread


class Session(BaseRequestHandler):
    def handle(self):
        with suppress(OSError):  # a client that distrusts the certificate hangs up
            if self.server.scheme == "smtps":
                self.secure()
            self.converse()
        self.request.close()

    def secure(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)

    def line(self):
        with self.request.makefile("rb", buffering=0) as stream:
            return stream.readline().decode()

    def converse(self):
        say = lambda text: self.request.sendall(f"{text}\r\n".encode())  # noqa: E731
        say("220 Ready")
        while line := self.line():
            self.server.commands.append(line.strip())
            match line.split()[0].upper():
                case "EHLO":
                    say("250-Hello\r\n250-STARTTLS\r\n250 AUTH PLAIN")
                case "STARTTLS":
                    say("220 Go on")
                    self.secure()
                case "AUTH":
                    say("235 Welcome")
                case "DATA":
                    say("354 Go on")
                    self.server.letters.append("".join(iter(self.line, ".\r\n")))
                    say("250 Taken")
                case "QUIT":
                    say("221 Bye")
                case _:
                    say("250 Fine")


@contextmanager
def mail_server(scheme="smtp+plain", tls=None):
    with TCPServer(("127.0.0.1", 0), Session) as server:
        server.scheme, server.tls, server.commands, server.letters = scheme, tls, [], []
        server.settings = {
            "smtp_url": f"{scheme}://me:p%40ss@127.0.0.1:{server.server_address[1]}",
            "mail_from": "Drill <drill@example.org>",
            "public_url": "https://drill.example.org/course",
        }
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
