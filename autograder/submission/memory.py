"""A cache for methods that is freed with its object."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def remembered(method: Method) -> Method:
    """Wrapping a bound method in `functools.cache` makes a cycle, which costs a third more time:
    every syntax tree then has to wait for the garbage collector."""

    def recall(self: object, *arguments: object) -> Any:
        known, key = vars(self).setdefault("_remembered", {}), (method, *arguments)
        if key not in known:
            known[key] = method(self, *arguments)
        return known[key]

    return cast(Method, recall)
