"""Messages name settings as the command line does. Here they get Python's names."""

import re
import shlex

_RENAMED = {
    "with": "with_all",
    "rules": "rules=True",
    "check": "check=True",
    "closed": "closed=True",
    "maximal": "maximal=True",
    "exact": "exact=True",
    "partitioned": "partitioned=True",
    "force": "force=True",
    "all": "keep_disabled=True",
    "header": "header=True",
    "no-header": "header=False",
    "decimal-comma": "decimal_comma=True",
    "decimal-point": "decimal_comma=False",
    "count": "cooccur.count()",
    "columns": "select",
}
_WORDS = "baskets|long|matrix|categorical|item|pooled|arules|crisp|dummy|none|windows-1252|utf-16le"
_MENTION = re.compile(
    r'"(?:[^"\\]|\\.)*"'  # The user's own text, which stays as it is.
    r"|(?<=\n  )(?P<choice>--\S+(?: \S+)*) {2,}"
    r"|`cooccur (?P<command>mine|eclat|report)`"
    rf"|(?<![^\s(])--(?P<option>[a-z]+(?:-[a-z]+)*)(?: (?P<value>[\d.]*\d|[A-Z]+|{_WORDS})\b)?"
)


def in_python_terms(message: str) -> str:
    """The message with `min_count=2` for `--min-count 2`, and so on."""
    return _MENTION.sub(_reword, message)


def _reword(mention: re.Match[str]) -> str:
    if mention["choice"]:
        return f"{_choice(mention['choice'])}  # "
    if mention["command"]:
        return f"cooccur.{mention['command']}()"
    if mention["option"]:
        return _argument(mention["option"], [mention["value"]] if mention["value"] else [])
    return mention[0]


def _choice(options: str) -> str:
    """One of the ways to read ambiguous data, whose values may be names of any kind."""
    try:
        words = shlex.split(options)
    except ValueError:
        return options
    given: dict[str, list[str]] = {}
    for word in words:
        if word.startswith("--"):
            values = given.setdefault(word[2:], [])
        elif word != "or":
            values.append(word.removesuffix(",") if "layout" in given else word)
    if len(layouts := given.get("layout", [])) > 1:
        return " or ".join(_argument("layout", [layout]) for layout in layouts)
    return ", ".join(_argument(option, values) for option, values in given.items())


def _argument(option: str, values: list[str]) -> str:
    name = _RENAMED.get(option, option.replace("-", "_"))
    shown = [it if re.fullmatch(r"-?[\d.]+|NAME|[NFK]", it) else repr(it) for it in values]
    if not shown:
        return name
    return f"{name}={shown[0]}" if len(shown) == 1 else f"{name}=[{', '.join(shown)}]"
