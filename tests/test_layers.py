"""import-linter checks the modules inside a package, but it cannot notice a new package at the top."""

import re
import tomllib

import pytest

from translations.extract import ROOT

pytestmark = pytest.mark.once
NOT_SHIPPED = {"art", "benchmarks", "tests", "translations"}


def test_every_package_has_a_layer_and_layers_for_its_own_modules():
    packages = {marker.parent.name for marker in ROOT.glob("*/__init__.py")} - NOT_SHIPPED
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    top, *others = linter["contracts"]
    assert set(linter["root_packages"]) == set(re.findall(r"\w+", " ".join(top["layers"]))) == packages
    assert packages <= {name for each in others if each.get("exhaustive") for name in each["containers"]}
