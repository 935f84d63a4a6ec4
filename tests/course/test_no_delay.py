from unittest.mock import Mock

from jupyter_server.serverapp import ServerApp

from ninegrid.course.no_delay import CONNECTION_CLASS_SETTING, _load_jupyter_server_extension


def test_kernel_connection_sets_tcp_nodelay():
    class BaseConnection:
        websocket_handler = Mock()

        def connect(self):
            return "connected"

    server = Mock(**{"web_app.settings": {CONNECTION_CLASS_SETTING: BaseConnection}})
    _load_jupyter_server_extension(server)
    assert server.web_app.settings[CONNECTION_CLASS_SETTING]().connect() == "connected"
    BaseConnection.websocket_handler.set_nodelay.assert_called_once_with(True)
    assert CONNECTION_CLASS_SETTING in ServerApp.class_trait_names()
