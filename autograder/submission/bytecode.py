"""The global names that compiled code uses."""

import dis
from types import CodeType

_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
_OTHER_USES = ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS", "STORE_GLOBAL", "DELETE_GLOBAL")
_USES = {_LOAD_GLOBAL, *(dis.opmap[name] for name in _OTHER_USES if name in dis.opmap)}


def nested_code(code: CodeType) -> list[CodeType]:
    """Itself, and then that of its functions and classes, at any depth."""
    found = [code]
    for each in found:
        found += [constant for constant in each.co_consts if type(constant) is CodeType]
    return found


def global_names(code: CodeType) -> set[str]:
    """Those of its own instructions. `dis.get_instructions` takes longer than compiling does."""
    found, names, argument, steps = set(), code.co_names, 0, code.co_code
    for operation, low_byte in zip(steps[::2], steps[1::2], strict=True):
        if operation:  # most of the code is empty caches
            argument |= low_byte
            if operation in _USES:
                found.add(names[argument >> 1 if operation == _LOAD_GLOBAL else argument])
            argument = argument << 8 if operation == dis.EXTENDED_ARG else 0
    return found
