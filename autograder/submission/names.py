"""What a file's name says about it."""

import re
import unicodedata

CODE = frozenset({"py", "pyw", "ipynb"})
ARCHIVES = frozenset({"zip", "tar", "tgz", "gz", "bz2", "xz"})
# Browsers and Notepad put these after, or in place of, the true suffix.
PLAIN = frozenset({"txt", "json"})
OTHER = frozenset(
    {"pdf", "doc", "docx", "odt", "rtf", "pages", "html", "htm", "md", "rar", "7z"}
    | {"png", "jpg", "jpeg", "csv", "xlsx", "pptx", "pyc", "npy", "npz"}
)
_TYPES = CODE | ARCHIVES | PLAIN | OTHER
_LITTER = frozenset({"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"})
_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_ID_BYTES = 200


def split_types(name: str) -> tuple[str, list[str]]:
    """`ada.okoye.PY.txt` gives `ada.okoye` and `["py", "txt"]`."""
    types: list[str] = []
    while True:
        stem, _, suffix = name.rpartition(".")
        if not stem or suffix.strip().lower() not in _TYPES:
            return name, types
        name = stem
        types.insert(0, suffix.strip().lower())


def without_copy_number(stem: str) -> str:
    """Canvas turns a second `hw.py` into `hw-1.py`, and a browser into `hw (1).py`."""
    return re.sub(r"(-\d{1,3}| ?\(\d{1,3}\))$", "", stem)


def is_litter(name: str) -> bool:
    """Whether a system or an editor, and not a person, made this file or folder."""
    if name.lower() in _LITTER or name.startswith(("._", ".#", "~$")) or name.endswith("~"):
        return True
    return name.startswith(".") and name.rpartition(".")[2].lower() not in CODE | ARCHIVES


def printable(name: str) -> str:
    """A name from the disk, in one Unicode form, and fit to be written as UTF-8."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def safe_id(text: str) -> str:
    """`text`, changed only as far as a file name on any system needs."""
    text = printable(text).strip().encode()[:_ID_BYTES].decode(errors="ignore")
    text = _UNSAFE.sub("_", text) or "_"
    return f"_{text}" if _WINDOWS_DEVICE.match(text) else text
