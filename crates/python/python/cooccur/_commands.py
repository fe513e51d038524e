"""Ties each function to its command, whose options hold the descriptions and the defaults."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from . import _core

_Function = TypeVar("_Function", bound=Callable[..., Any])

#: The functions that do the work of each command.
FUNCTIONS: dict[str, list[Callable[..., Any]]] = {}


def command(name: str) -> Callable[[_Function], _Function]:
    """Spells out a function's keywords for `help`, each with the description of its option."""

    def document(function: _Function) -> _Function:
        FUNCTIONS.setdefault(name, []).append(function)
        signature = inspect.signature(function)
        parameters = dict(signature.parameters)
        for rest in [it for it in parameters.values() if it.kind is it.VAR_KEYWORD]:
            del parameters[rest.name]
            for key in get_args(rest.annotation)[0].__annotations__:
                parameters[key] = inspect.Parameter(key, rest.KEYWORD_ONLY, default=None)
        function.__signature__ = signature.replace(parameters=[*parameters.values()])  # type: ignore[attr-defined]
        options = [
            f"{key}: {text}{f'; {default} by default' if default else ''}."
            for key, text, default in _core.options_of(name)
            if key in parameters
        ]
        described = textwrap.indent("\n".join(options), "    ")
        function.__doc__ = f"{inspect.getdoc(function)}\n\nKeyword Args:\n{described}"
        return function

    return document
