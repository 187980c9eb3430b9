"""The build backend: maturin's, with the `halfmove` command added to each wheel.

maturin builds either a module or a program, but packs whatever it finds in the module's data folder.
Run as a script, this leaves the command there for `maturin build` or `maturin develop`.
"""

import importlib
import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
DATA = PROJECT / "halfmove._native.data"


def build_command() -> Path:
    """HALFMOVE_COMMAND names one that is built already, as for another platform."""
    if built := os.environ.get("HALFMOVE_COMMAND"):
        return Path(built)
    if not shutil.which("cargo"):
        raise SystemExit("building halfmove from source needs Rust: see https://rustup.rs")
    # A source distribution has the crate in a folder of its own.
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["tool"]["maturin"]
    manifest = PROJECT / settings.get("manifest-path", "Cargo.toml")
    command = ["cargo", "build", "--release", "--package", "halfmove", "--bin", "halfmove"]
    command += ["--manifest-path", str(manifest.parents[1] / "Cargo.toml")]
    report = subprocess.check_output([*command, "--message-format=json-render-diagnostics"])
    paths = [json.loads(line).get("executable") for line in report.splitlines()]
    return Path(next(filter(None, paths)))


def stage_command() -> None:
    built = build_command()
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    shutil.copy(built, DATA / "scripts" / f"halfmove{built.suffix}")


def __getattr__(name: str) -> Any:
    """Each of maturin's hooks."""
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    hook = getattr(importlib.import_module("maturin"), name)

    def with_command(*args: object, **keywords: object) -> Any:
        try:
            stage_command()
            return hook(*args, **keywords)
        finally:
            shutil.rmtree(DATA, ignore_errors=True)

    return with_command if name in ("build_wheel", "build_editable") else hook


if __name__ == "__main__":
    stage_command()
