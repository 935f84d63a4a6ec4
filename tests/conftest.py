"""Shared test setup: seeded Hypothesis examples, the Agg backend, English, and a temporary cache."""

import atexit
import os
import shutil
import signal
import sys
import tempfile

import lab
import pytest
from hypothesis import HealthCheck, settings

import ninegrid as ng

# Set in the environment, so that workers, kernels and other child processes share them.
os.environ["MPLBACKEND"] = "Agg"
if "PYTEST_XDIST_WORKER" not in os.environ:
    cache_directory = tempfile.mkdtemp(prefix="ninegrid-tests-")
    atexit.register(shutil.rmtree, cache_directory, ignore_errors=True)
    os.environ["XDG_CACHE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = cache_directory

# A shell starts a background job with SIGINT ignored, which would disable the interrupt tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def reset_language():
    yield
    ng.set_language("en")


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. CI sets NINEGRID_REQUIRE_BROWSER, so that a missing browser is a failure."""
    if not lab.BROWSER_PATH:
        abort_test = pytest.fail if os.environ.get("NINEGRID_REQUIRE_BROWSER") else pytest.skip
        abort_test("browser tests need Chromium or Chrome on PATH")
    return lab.BROWSER_PATH


@pytest.fixture(scope="module")
def jupyter(chromium):
    with lab.start_lab() as server:
        yield server


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
