"""IPython's additions to Python, and what Colab's `.py` download makes of them."""

import re

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_RUNS_ITS_CELL = ("time", "capture", "prun")
_COMMAND = re.compile(r"(\s*)(?:(?:\w+\s*=\s*)?[%!]|(?:pip3?|conda) +install |\?|[\w.]+\?+\s*$)")
_TIMED = re.compile(r"(\s*(?:[\w, ]+=\s*)?)%(?:time|prun) +(?=[^-\s])(.*)")
_RUN = re.compile(r"%run +(?:-\w +)*[\"']?(?:.*/)?(\w+)(?:\.py)?[\"']?\s*$|%(pylab)\b")
_COLAB_NOTICE = "# Commented out IPython magic to ensure Python compatibility.\n"
_COLAB_CELL = re.compile(rf"(?<={_COLAB_NOTICE})# %%(\w+)(.*)\n((?:#.*\n?)*)")
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| *\.\.\.+:)(?: |$)", re.MULTILINE)


def is_run(cell: str) -> bool:
    """Whether the notebook keeps what this cell defines, as it does not under `%%timeit`."""
    magic = _CELL_MAGIC.match(cell)
    return not magic or magic[1] in _RUNS_ITS_CELL


def written_module(cell: str) -> str | None:
    """The dotted name of the module that a `%%writefile` cell saves."""
    magic = _CELL_MAGIC.match(cell)
    if not magic or magic[1] not in ("writefile", "file"):
        return None
    path = re.search(r"((?:(?<![\w/])\w+/(?:\w+/)*)?\w+?)(?:/__init__)?\.py\b", magic[2][:200])
    return path[1].replace("/", ".") if path else None


def cell_body(cell: str) -> str:
    """Without its `%%` line or pasted prompts, and with every line in its place."""
    if magic := _CELL_MAGIC.match(cell):
        cell = "\n" * magic[0].count("\n") + cell[magic.end() :]
    return _PROMPT.sub("", cell) if cell.lstrip().startswith((">>> ", "In [")) else cell


def as_python(line: str) -> str | None:
    """What stands in for a line that IPython would handle itself. None for any other line."""
    if not (command := _COMMAND.match(line)):
        return None
    if timed := _TIMED.match(line):
        return timed[1] + timed[2]
    if run := _RUN.match(line):
        return f"from {run[1] or run[2]} import *"
    return f"{command[1]}pass" if command[1] else ""


def undo_colab_comments(script: str) -> str:
    """Colab comments out `%%` cells, and every line that starts with `%`, even in brackets."""
    if _COLAB_NOTICE not in script:
        return script
    return re.sub(r"(?m)^# (?= *%[^%])", "", _COLAB_CELL.sub(_restored_cell, script))


def _restored_cell(cell: re.Match[str]) -> str:
    magic, arguments, body = cell[1], cell[2], re.sub(r"(?m)^# ?", "", cell[3])
    if magic in _RUNS_ITS_CELL:
        return f"\n{body}"
    as_nbconvert_writes_it = f"get_ipython().run_cell_magic{(magic, arguments, body)!r}"
    return as_nbconvert_writes_it + "\n" * cell[0].count("\n")
