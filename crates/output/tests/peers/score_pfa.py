"""Scores a JSON list of baskets with a PFA document: score_pfa.py DOCUMENT BASKETS."""

import json
import sys
from pathlib import Path

from titus.genpy import PFAEngine


def main(document: Path, baskets: Path) -> None:
    (engine,) = PFAEngine.fromJson(document.read_text(encoding="utf-8"))
    answers = map(engine.action, json.loads(baskets.read_text(encoding="utf-8")))
    json.dump([[rule["consequent"], rule["confidence"]] for rule in answers], sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
