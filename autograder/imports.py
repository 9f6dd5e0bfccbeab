"""Imports a library of which little is used."""

import sys
from importlib import import_module
from types import ModuleType


def import_lightly(name: str) -> ModuleType:
    """Its own imports are lazy. For Beautiful Soup that saves a fifth of one submission's time."""
    mode = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        return import_module(name)
    finally:
        sys.set_lazy_imports(mode)
