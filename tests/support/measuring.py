"""Measurements that are over in a moment, on a curve of 64 bits."""

from pathlib import Path

import pytest

TOY_CURVE = Path(__file__).parents[1] / "curves" / "formats" / "curve-version-1.yaml"


@pytest.fixture(autouse=True)
def hurried(monkeypatch, tmp_path):
    monkeypatch.setattr("opcount.measuring.bench._SECONDS", 0.1)
    monkeypatch.setattr("opcount.measuring.bench._QUICK_SECONDS", 0.05)
    monkeypatch.setenv("OPCOUNT_DATA_DIR", str(tmp_path / "data"))
