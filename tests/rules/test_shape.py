"""The four systems have the same files, and each hook stands in the same one."""

from importlib.resources import files

import pytest

from tenzone.referee import systems

HOMES = {
    "sheet": ["header"],
    "settings": ["settings", "values", "vocabulary"],
    "judging": ["check", "check_master", "price"],
    "candidates": ["candidates", "idle_moves"],
    "rounds": ["open_round", "advance", "waiting_for", "review", "on_leave", "on_end"],
    "standing": ["status", "describe", "prompt", "life"],
    "messages": ["tell"],
    "writing": ["sheet", "house_rules", "amend"],
    "computer": ["computer"],
}


@pytest.mark.parametrize("rules", [word.name for word in systems.NAMES])
def test_a_system_has_the_common_shape(rules):
    package, system = f"tenzone.rules.{rules}", systems.load(rules)
    for name in (*HOMES, "state", "moves", "events", "refusals"):
        assert files(package).joinpath(f"{name}.py").is_file(), name
    for home, hooks in HOMES.items():
        for hook in filter(None, (getattr(system, name) for name in hooks)):
            assert hook.__module__ in (f"{package}.{home}", "tenzone.core.system"), hook
