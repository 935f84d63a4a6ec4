"""A Jupyter server extension that sets TCP_NODELAY on kernel WebSocket connections.

Nagle's algorithm buffers a small message until the previous one is acknowledged. While a key is held
down, that adds 40 ms to every step of a live view.
"""

from typing import Any

from jupyter_server.serverapp import ServerApp

CONNECTION_CLASS_SETTING = "kernel_websocket_connection_class"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    base_class: Any = server.web_app.settings[CONNECTION_CLASS_SETTING]

    class NoDelayConnection(base_class):
        def connect(self) -> object:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    server.web_app.settings[CONNECTION_CLASS_SETTING] = NoDelayConnection
