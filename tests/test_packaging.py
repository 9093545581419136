"""An installed fpsem carries its spec, and needs nothing from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_checks_a_file_elsewhere(tmp_path, origin):
    pytest.importorskip("hatchling")
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists() and shutil.which("git"):
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, package)
    shutil.copy(ROOT / "docs/examples/divide-by-four.ll", tmp_path)
    options = {
        "cwd": tmp_path,
        "env": {**os.environ, "PYTHONPATH": str(site), "FPSEM_CACHE_DIR": str(tmp_path / "cache")},
    }
    locate = "from fpsem.resources import data_folder as d; print(d('spec'), d('conformance'))"
    assert run(sys.executable, "-c", locate, **options).count(str(site)) == 2
    assert ": valid" in run(
        sys.executable, site / "bin/fpsem", "check", "divide-by-four.ll", **options
    )
    assert (site / "fpsem/py.typed").exists()
    assert (site / "fpsem/data/spec/schema.json").exists()
