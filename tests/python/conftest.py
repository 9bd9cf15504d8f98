"""Finds the package in the build folder: OPMILL_BUILD, or else build/."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parents[2]
PACKAGE_FOLDER = str(ROOT / os.environ.get("OPMILL_BUILD", "build") / "python")

sys.path.insert(0, PACKAGE_FOLDER)
# For the processes that tests start.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [PACKAGE_FOLDER, os.environ.get("PYTHONPATH")])
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if "each_target" in metafunc.fixturenames:
        import opmill

        metafunc.parametrize("each_target", opmill.targets(), indirect=True)


@pytest.fixture
def each_target(request):
    """Runs a test on each target in turn."""
    import opmill

    opmill.set_target(request.param)
    yield request.param
    opmill.set_target(None)
