"""The ways in which people install the project, tried outside the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def wheel_from_sdist(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [wheel_from_sdist, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"]
)
def test_an_installed_copy_does_the_main_job(tmp_path, source):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        return subprocess.run(
            command, check=True, cwd=tmp_path, env=environment, stdout=subprocess.PIPE
        ).stdout

    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", source(tmp_path))
    databases = ("--pdb", "bd17-bn-128", "--pdb", "host-bn254")
    output = run("venv/bin/opcount", "estimate", "ahnop", "-f", "verify", *databases, "--format", "json")
    published, host = json.loads(output)["results"]
    assert published["cost"] == pytest.approx(206.7, rel=0.015)
    assert (host["unit"], host["unpriced"]) == ("ns", [])
    assert b"<table" in run("venv/bin/opcount", "report", "composite-order", "--format", "html")
