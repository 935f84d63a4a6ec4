"""Launch JupyterLab with a temporary classroom configuration. The user's own settings take precedence."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlab.commands import get_app_dir
from jupyterlab.labapp import LabApp

from ninegrid.course import no_delay, save_hook
from ninegrid.utils.atomic_write import write_files

SCROLL_SCRIPT_PATH = Path(__file__).parent / "templates" / "follow_output.js"
LAB_SETTINGS = {
    # The news notification covers figures.
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    # The other windowing modes change the scroll position when an output is resized.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}
CHINESE_SETTINGS = {"@jupyterlab/translation-extension:plugin": {"locale": "zh_CN"}}


def build_config_files(language: str) -> dict[str, bytes]:
    """Return the files of a Jupyter configuration directory, keyed by relative path."""
    server = {"ServerApp": {"jpserver_extensions": {save_hook.__name__: True, no_delay.__name__: True}}}
    settings = LAB_SETTINGS | CHINESE_SETTINGS if language == "zh" else LAB_SETTINGS
    files = {
        "jupyter_server_config.d/ninegrid.json": json.dumps(server).encode(),
        "labconfig/default_setting_overrides.json": json.dumps(settings).encode(),
    }
    script = b"<script>" + SCROLL_SCRIPT_PATH.read_bytes() + b"</script>"
    for template in Path(get_app_dir(), "static").glob("*.html"):
        files[f"templates/{template.name}"] = template.read_bytes().replace(b"</body>", script + b"</body>")
    return files


def launch_jupyterlab(directory: Path, language: str, arguments: list[str]) -> None:
    with TemporaryDirectory(prefix="ninegrid-") as config_directory:
        write_files(
            {Path(config_directory, name): data for name, data in build_config_files(language).items()}
        )
        search_path = [config_directory, os.environ.get("JUPYTER_CONFIG_PATH")]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, search_path))
        os.chdir(directory)
        templates = Path(config_directory, "templates")
        LabApp.launch_instance(["--ServerApp.root_dir=.", f"--LabApp.templates_dir={templates}", *arguments])
