"""Ten users run one lesson concurrently, on a real JupyterHub on loopback.

pip install jupyterhub psutil && npm install -g configurable-http-proxy
python benchmarks/hub.py 05
"""

import json
import secrets
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from peak_memory import measure_peak_memory
from websocket import create_connection

USERS = [f"student{n}" for n in range(10)]
TOKEN = secrets.token_hex()
AUTH_HEADERS = {"Authorization": f"token {TOKEN}"}


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def build_config(directory, address):
    scopes = ["admin:users", "admin:servers", "access:servers"]
    return {
        "JupyterHub": {
            "bind_url": f"http://{address}",
            "hub_bind_url": f"http://127.0.0.1:{find_free_port()}",
            "authenticator_class": "null",  # nobody can log in; only the token works
            "spawner_class": "simple",
            "services": [{"name": "class", "api_token": TOKEN}],
            "load_roles": [{"name": "class", "services": ["class"], "scopes": scopes}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{find_free_port()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(directory / "{username}")},
        "Spawner": {"args": ["--allow-root"], "http_timeout": 180, "start_timeout": 180},
    }


def start_user_server(address, directory, user):
    subprocess.run(["ninegrid", directory / user, "--copy-only"], check=True, capture_output=True)
    url = f"http://{address}/hub/api/users/{user}"
    for endpoint in (url, f"{url}/server"):
        requests.post(endpoint, headers=AUTH_HEADERS).raise_for_status()
    assert '"ready": true' in requests.get(f"{url}/server/progress", headers=AUTH_HEADERS).text


def run_lesson(address, name, user):
    """Start a kernel and run every cell. Return the seconds and the number of images received."""
    start_time, api, image_count = time.perf_counter(), f"{address}/user/{user}/api", 0
    notebook = requests.get(f"http://{api}/contents/{name}", headers=AUTH_HEADERS).json()["content"]
    kernel = requests.post(f"http://{api}/kernels", headers=AUTH_HEADERS).json()["id"]
    with closing(create_connection(f"ws://{api}/kernels/{kernel}/channels", header=AUTH_HEADERS)) as channel:
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            header = {"msg_id": cell["id"], "msg_type": "execute_request", "session": user, "version": "5.3"}
            request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
            channel.send(json.dumps(request | {"content": {"code": cell["source"], "silent": False}}))
            for text in iter(channel.recv, ""):
                if isinstance(text, str):  # binary frames are widget images
                    message = json.loads(text)
                    content, is_reply = (
                        message["content"],
                        message["parent_header"].get("msg_id") == cell["id"],
                    )
                    assert message["msg_type"] != "error", content
                    image_count += "image/png" in content.get("data", {})
                    if is_reply and content.get("execution_state") == "idle":
                        break
    return time.perf_counter() - start_time, image_count


def main(directory, lesson):
    address = f"127.0.0.1:{find_free_port()}"
    (directory / "hub.json").write_text(json.dumps(build_config(directory, address)), encoding="utf-8")
    with (directory / "log").open("wb") as log:
        hub = subprocess.Popen(["jupyterhub", "-f", "hub.json"], cwd=directory, stdout=log, stderr=log)
    try:
        while b"JupyterHub is now running" not in (log_content := (directory / "log").read_bytes()):
            assert hub.poll() is None, log_content.decode()
            time.sleep(0.2)
        with ThreadPoolExecutor(len(USERS)) as pool:
            list(pool.map(partial(start_user_server, address, directory), USERS))
            name = next((directory / USERS[0]).glob(f"{lesson}*.ipynb")).name
            pending_results = pool.map(partial(run_lesson, address, name), USERS)
            peak, results = measure_peak_memory(partial(list, pending_results), poll_interval=0.2)
        seconds, image_counts = zip(*results)
        print(f"{name}, {len(USERS)} users: {min(seconds):.0f} to {max(seconds):.0f} s each")
        print(f"images received: {image_counts}; the hub, servers and kernels peak at {peak / 1000:.1f} GB")
    finally:
        hub.terminate()
        hub.wait()


if __name__ == "__main__":
    with TemporaryDirectory() as temporary_directory:
        main(Path(temporary_directory), sys.argv[1])
