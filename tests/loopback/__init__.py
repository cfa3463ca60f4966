"""A server on the loopback interface that speaks each provider's wire format."""

from loopback.script import Cut, Drop, Hang, Say, Seen, Status, StreamError
from loopback.server import KEY, Server

__all__ = ["KEY", "Cut", "Drop", "Hang", "Say", "Seen", "Server", "Status", "StreamError"]
