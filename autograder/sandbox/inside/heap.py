"""Leaves a warm parent's memory so that its children have few pages to copy."""

import ctypes
import gc
import sys

import numpy as np

_SIZES = (2**16, 2**13, 2**11, *range(1032, 8, -16))  # then each of glibc's small sizes
_MOST_HOLES = 100_000  # of one size
_taken: list[object] = []


def settle() -> None:
    """Call it after importing. What it takes is never given back."""
    gc.collect()
    gc.freeze()  # or the child's collector would copy every page
    # NumPy keeps up to seven freed blocks of each small size, which are holes like any other.
    _taken.extend(np.empty(count) for count in range(1, 33) for _ in range(7))
    libc = ctypes.CDLL(None)
    if hasattr(libc, "malloc_trim"):
        _fill_holes(libc)


def make_immortal() -> None:
    """Merely using an object writes to its reference count, unless that is as high as None's.

    It takes as long as it saves some fifty children.
    """
    set_count = ctypes.pythonapi._Py_SetRefcnt  # the stable ABI's form of Py_SET_REFCNT
    set_count.argtypes, set_count.restype = (ctypes.py_object, ctypes.c_ssize_t), None
    immortal = sys.getrefcount(None)
    gc.unfreeze()
    found = gc.get_objects()
    gc.freeze()
    while mortal := [each for each in found if sys.getrefcount(each) < immortal // 2]:
        for each in mortal:
            set_count(each, immortal)
        found = gc.get_referents(*mortal)  # the collector lists neither code nor NumPy's types


def _fill_holes(glibc: ctypes.CDLL) -> None:
    """Imports leave free blocks all over the heap, and a child would copy a page to use each."""
    glibc.malloc.restype = glibc.sbrk.restype = ctypes.c_size_t
    glibc.malloc_trim(ctypes.c_size_t(0))
    end = glibc.sbrk(ctypes.c_ssize_t(0))
    for size in map(ctypes.c_size_t, _SIZES):
        for _ in range(_MOST_HOLES):
            if glibc.malloc(size) >= end:
                break
