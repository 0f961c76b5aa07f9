import threading

from web.app import create_app
from web.server import Server


def test_it_closes_cleanly_while_its_loop_is_being_woken(table):
    """Each stream that ends wakes the loop, which must not close the trigger under `close`."""
    server = Server(create_app(table, "KXTR"), "127.0.0.1", 0)
    trigger = server._waitress.trigger
    pull = trigger._physical_pull

    def pulled_twice():
        pull()
        server._thread.join(5)
        pull()

    trigger._physical_pull = pulled_twice
    server.close()
    assert server._thread not in threading.enumerate()
