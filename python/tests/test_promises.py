"""The names of the first release, 1fd6c27, and the ways to call them. Never edit them to pass."""

import inspect
import pkgutil
import subprocess
import sys

import pytest

import halfmove

# A default says only that the argument may be left out.
CALLS = {
    "perft": lambda position, depth, *, threads=..., hash_mb=...: ...,
    "divide": lambda position, depth, *, threads=..., hash_mb=...: ...,
    "debug": lambda legal_moves, positions=..., *, depth=..., seconds=..., chess960=...: ...,
    "read_pgn": lambda source, *, chess960=..., on_error=...: ...,
    "read_suite": lambda source=..., *, chess960=...: ...,
    "verify": lambda source=..., *, max_depth=..., chess960=..., threads=..., hash_mb=...: ...,
    "cluster.run_job": (
        lambda folder, depth=..., position=..., *, scheduler=..., hash_mb=..., progress=...: ...
    ),
    "Engine": lambda *, threads=..., hash_mb=...: ...,
    "Engine.search": lambda self, position, *, depth=..., nodes=..., seconds=...: ...,
    "Engine.new_game": lambda self: ...,
    "Outcome": lambda reason, winner=...: ...,
    "Position": lambda fen=..., *, chess960=...: ...,
    "Position.chess960_start": lambda number: ...,
    "Position.piece_at": lambda self, square: ...,
    "Position.pieces": lambda self: ...,
    "Position.is_check": lambda self: ...,
    "Position.legal_moves": lambda self: ...,
    "Position.play": lambda self, move: ...,
    "Position.san": lambda self, move: ...,
    "Position.uci": lambda self, move: ...,
    "Position.outcome": lambda self: ...,
    "Position.diagram": lambda self: ...,
    "Game": lambda start=..., moves=..., tags=...: ...,
    "Game.moves": lambda self: ...,
    "Game.positions": lambda self: ...,
    "Game.legal_moves": lambda self: ...,
    "Game.play": lambda self, move: ...,
    "Game.undo": lambda self: ...,
    "Game.outcome": lambda self, *, claim_draws=...: ...,
    "Game.pgn": lambda self: ...,
    "Diagnosis.assert_no_faults": lambda self: ...,
}

PROPERTIES = {
    "Analysis": "move",
    "Game": "tags start position",
    "Outcome": "reason winner result",
    "Position": "fen chess960 turn",
}

DATACLASSES = {
    "Analysis": "pv centipawns mate depth nodes",
    "Diagnosis": "faults unreachable positions nodes",
    "Fault": "rule explanation fen position missing illegal duplicate calls traceback",
    "Mismatch": "name line fen depth expected got",
    "PerftCase": "name line fen position counts",
    "Verification": "checked skipped failures",
}

CLUSTER_FLAGS = "--job --fen --chess960 --standard --scheduler --hash"


def find(name):
    return pkgutil.resolve_name(f"halfmove.{name}")


def positional(signature):
    parameters = signature.parameters.values()
    return [it.name for it in parameters if it.kind is not it.KEYWORD_ONLY]


@pytest.mark.parametrize("name", CALLS)
def test_every_call_still_binds(name):
    old, new = inspect.signature(CALLS[name]), inspect.signature(find(name))
    assert positional(new)[: len(positional(old))] == positional(old)

    receiver = [None] * ("self" in old.parameters)
    arguments = [it for it in old.parameters.values() if it.name != "self"]
    new.bind(*receiver, **{it.name: None for it in arguments})
    new.bind(*receiver, **{it.name: None for it in arguments if it.default is it.empty})


@pytest.mark.parametrize("name", PROPERTIES)
def test_every_property_is_still_one(name):
    for attribute in PROPERTIES[name].split():
        assert inspect.isdatadescriptor(getattr(find(name), attribute)), attribute


@pytest.mark.parametrize("name", DATACLASSES)
def test_every_dataclass_is_built_from_the_same_fields(name):
    values = {field: object() for field in DATACLASSES[name].split()}
    built = find(name)(**values)
    assert {field: getattr(built, field) for field in values} == values


def test_every_name_is_still_exported():
    names = {name for name in [*CALLS, *DATACLASSES] if "." not in name}
    assert names <= set(halfmove.__all__)
    assert isinstance(halfmove.__version__, str)


def test_the_cluster_command_keeps_its_flags():
    command = [sys.executable, "-m", "halfmove.cluster", "--help"]
    words = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert set(CLUSTER_FLAGS.split()) <= set(words)
