"""The examples of the manual and of the README run, and print what they show."""

import doctest
import re
from pathlib import Path

import pytest


def test_the_manual(samples: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "bench-data").symlink_to(samples)
    monkeypatch.chdir(tmp_path)
    page = (samples.parent / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 20) == (0, True)


def test_the_readme(capsys: pytest.CaptureFixture[str]) -> None:
    page = (Path(__file__).parents[1] / "README.md").read_text()
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    assert "lhs" in capsys.readouterr().out
