"""Holds the page "From NumPy to mathia" against NumPy, from the notebook that the press wrote.

It runs the page's Python blocks in order. Each line that a cell printed is a NumPy expression and
the value that Rust gave for it, and the two must agree in shape and in every printed digit.
"""

import ast
import json
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np

NOTEBOOK = Path(__file__).resolve().parents[2] / "notebooks/preface.ipynb"
PAGE = "book/src/preface/numpy.md"
HALF_A_DIGIT = 0.5001e-4


def fault(line: str, names: dict[str, Any]) -> str | None:
    expression, printed = re.split(r" {2,}", line)
    ours, theirs = np.array(ast.literal_eval(printed)), np.array(eval(expression, names))
    if ours.shape == theirs.shape and np.allclose(ours, theirs, rtol=0, atol=HALF_A_DIGIT):
        return None
    return f"{expression}: the page has {printed}, and NumPy {theirs.tolist()}"


def main() -> None:
    names: dict[str, Any] = {}
    faults: list[str | None] = []
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "markdown":
            for block in re.findall(r"(?sm)^```python\n(.*?)^```", "".join(cell["source"])):
                exec(block, names)  # noqa: S102 (the book's own code)
        elif cell["metadata"]["mathia"]["source"].startswith(PAGE):
            lines = [line for output in cell["outputs"] for line in output["text"]]
            faults += [fault(line.strip(), names) for line in lines]

    page = (NOTEBOOK.parents[1] / PAGE).read_text(encoding="utf-8")
    if len(faults) != page.count('show("'):
        faults.append(f"{NOTEBOOK} does not have every line of the page: run `cargo book`")
    for wrong in ["np.ones(2)  [1, 1.001]", "np.ones(2)  [[1, 1]]"]:
        if fault(wrong, {"np": np}) is None:
            faults.append(f"the planted fault `{wrong}` was missed")
    if any(faults):
        sys.exit("\n".join(filter(None, faults)))
    print(f"{len(faults)} lines agree with NumPy {np.__version__}")


if __name__ == "__main__":
    main()
