import socket

from waitress import wasyncore
from waitress.server import create_server

from autograder.portal.server import _Channel


def test_dropping_an_idle_connection_does_not_cut_off_a_new_one():
    channels = {}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = create_server(lambda *_: [], channels, sockets=[listener], threads=0)
        server.channel_class = _Channel
        with socket.socket() as idle, socket.socket() as new:
            idle.connect(listener.getsockname())
            wasyncore.poll2(1, channels)
            (first,) = server.active_channels.values()
            first.last_activity = server.next_channel_cleanup = 0
            new.connect(listener.getsockname())
            wasyncore.poll2(1, channels)
            assert [each.addr for each in server.active_channels.values()] == [new.getsockname()]
        wasyncore.close_all(channels)
