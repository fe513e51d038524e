"""The command line and Python have the same options."""

import inspect
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import cooccur
from cooccur import _core
from cooccur._commands import FUNCTIONS

#: The options that every command has, and what stands for them in Python.
GLOBAL = {"output": "save", "to": "save", "threads": "set_threads", "quiet": "notes"}
SIREN_FILES = dict.fromkeys(["export", "tex_rows", "named", "numbered", "ids"], "save")
SIREN_FILES |= {"map": "map", "map_of": "map"}
#: The same for the options that choose another form of result.
OTHER_RESULTS = {
    "mine": {"count": "len", "list_baskets": "list_baskets"},
    "eclat": {"count": "count", "list_baskets": "list_baskets"},
    "rules": {"count": "len", "rules": "to_rules", "list_baskets": "list_baskets"},
    "dig rules": {"count": "len"},
    "redescribe mine": SIREN_FILES,
    "redescribe eval": SIREN_FILES,
    "bundles": {"members": "members", "list_baskets": "list_baskets"},
    "fit": {"plot": "Model.plot"},
    "generate": {"planted": "Generated.planted"},
}
#: Keywords for data that no file holds.
PYTHON_ONLY = {"items"}
#: The options that switch off a setting of another name. Each is a keyword beside that setting.
OPPOSITES = {
    "header": "no_header",
    "decimal_comma": "decimal_point",
    "na": "no_na",
    "disjoint": "no_disjoint",
    "refine": "no_refine",
    "right": "left_closed",
}


def keywords(function: Callable[..., Any]) -> set[str]:
    parameters = inspect.signature(function).parameters.values()
    return {it.name for it in parameters if it.kind is it.KEYWORD_ONLY}


@pytest.mark.parametrize("command", FUNCTIONS)
def test_each_option_is_a_keyword_and_each_keyword_an_option(command: str) -> None:
    # An option that switches a setting off, such as --no-header, has a hyphen in its name.
    options = {name for name, _, _ in _core.options_of(command) if "-" not in name}
    options -= {"help", *GLOBAL, *OTHER_RESULTS.get(command, {})}
    options |= {OPPOSITES[name] for name in options & OPPOSITES.keys()}
    in_python = set().union(*map(keywords, FUNCTIONS[command]))
    assert (in_python | {"max_results"}) - PYTHON_ONLY == options - PYTHON_ONLY


@pytest.mark.parametrize(
    "function",
    [it for functions in FUNCTIONS.values() for it in functions],
    ids=lambda it: it.__name__,
)
def test_each_keyword_reaches_a_setting(
    function: Callable[..., Any], rules: cooccur.Patterns, shop: cooccur.Baskets
) -> None:
    owner = cooccur.bundles(shop) if function.__qualname__.startswith("Bundles.") else rules
    parameters = inspect.signature(function).parameters.values()
    leading = [it.name for it in parameters if it.kind is not it.KEYWORD_ONLY]
    arguments = [owner if name == "self" else "no such file" for name in leading]
    for name in keywords(function):
        with pytest.raises((TypeError, OSError, cooccur.Error, cooccur.CooccurWarning)) as caught:
            function(*arguments, **{name: object()})
        assert "unexpected keyword" not in str(caught.value)


def test_each_command_has_a_function() -> None:
    def below(*words: str) -> set[str]:
        line = [sys.executable, "-m", "cooccur", *words, "--help"]
        printed = subprocess.run(line, check=True, capture_output=True, text=True).stdout
        listed = printed.partition("Commands:\n")[2].partition("\n\n")[0]
        names = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"help", "completions"}
        return set().union(*(below(*words, name) for name in names)) or {" ".join(words)}

    assert below() == FUNCTIONS.keys()


def test_help_has_the_commands_descriptions_and_defaults() -> None:
    line = [sys.executable, "-m", "cooccur", "mine", "--help"]
    printed = subprocess.run(line, check=True, capture_output=True, text=True).stdout
    described = re.search(r"pi: (.*); 0.99 by default\.", cooccur.mine.__doc__ or "")
    assert described is not None
    assert described[1] in " ".join(printed.split())


def test_results_keep_the_settings_that_find_them_again(shop: cooccur.Baskets) -> None:
    found = cooccur.mine(shop, rules=True, pi=0.9, min={"phi": 0.1}, sort="lift", top=4, rhs="gin")
    assert found.settings is not None
    assert (found.settings["pi"], found.settings["theta"]) == (0.9, 0.5)
    assert cooccur.mine(shop, **found.settings).to_dict() == found.to_dict()
    assert cooccur.mine(shop, top=4).total == len(cooccur.mine(shop))


def test_messages_spell_settings_as_keywords(shop: cooccur.Baskets) -> None:
    with pytest.warns(cooccur.CooccurWarning) as caught:
        cooccur.eclat(shop, top=1, with_all="gin,--rum")
    assert str(caught[0].message).endswith("with_all=['gin', '--rum']")


def test_a_switch_has_the_name_of_its_option_too(tmp_path: Path) -> None:
    (path := tmp_path / "t.csv").write_text("x;y\n1.500;a\n2.500;\n")
    made = cooccur.partition(path, decimal_point=True, left_closed=True, no_na=True)
    assert list(made.to_dict()) == ["x=[-Inf;2)", "x=[2;Inf)", "y=a"]
    assert cooccur.describe(path, layout="baskets", no_header=True)["baskets"] == 3
    with pytest.raises(cooccur.UsageError, match="give header or no_header, not both"):
        cooccur.load(path, header=True, no_header=True)


@pytest.mark.parametrize(
    ("function", "option", "instead"),
    [
        (cooccur.mine, "count", "len"),
        (cooccur.dig_rules, "count", "len"),
        (cooccur.eclat, "list_baskets", r"\.list_baskets\(data\)"),
        (cooccur.bundles, "members", r"\.members\(\)"),
        (cooccur.mine, "output", r"\.save"),
    ],
)
def test_an_option_for_another_form_of_result_says_what_to_write(
    function: Callable[..., Any], option: str, instead: str
) -> None:
    with pytest.raises(TypeError, match=f"'{option}'; .*{instead}"):
        function("no such file", **{option: True})


def test_advice_offers_no_keyword_that_was_given(lists: list[list[str]]) -> None:
    def advice(**options: Any) -> str:
        with pytest.raises(cooccur.TooManyResultsError) as caught:
            cooccur.eclat(lists, min_count=2, max_results=5, **options)
        return str(caught.value)

    assert "max_basket_size" in advice()
    assert "max_basket_size" not in advice(max_basket_size=50)
