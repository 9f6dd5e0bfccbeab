"""Runs the statements that one exercise needs, in a namespace of their own."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from autograder.sandbox.inside import imports
from autograder.sandbox.names import MAIN

Step = tuple[CodeType, tuple[str, ...]]  # one top-level statement, and the names that it binds


class Loaded:
    def __init__(self, modules: dict[str, list[Step]]) -> None:
        self._steps = modules
        self.files = {code.co_filename for steps in modules.values() for code, _ in steps}
        self._failures: dict[str, BaseException] = {}
        self._modules: list[ModuleType] = []

    def function(self, name: str) -> Any:
        imports.set_helpers({n: partial(self._fill, n) for n in self._steps if n != MAIN})
        module = sys.modules[MAIN] = ModuleType(MAIN)
        self._fill(MAIN, module)
        namespace = vars(module)
        if name not in namespace:
            raise NameError(f"name {name!r} is not defined", name=name)
        return namespace[name]

    def _fill(self, name: str, module: ModuleType) -> None:
        self._modules.append(module)
        for code, binds in self._steps[name]:
            try:
                exec(code, vars(module))
            except BaseException as error:  # it matters only if what it defines is then used
                self._failures.update(dict.fromkeys(binds, self._cause(error)))

    def replace(self, name: str, count: int, ask: Callable[[str, list[Any]], Any]) -> None:
        """Send calls of the student's function `name`, which takes `count` arguments, to `ask`."""

        def forwarding(own: Any) -> Callable[..., Any]:
            signature = cache(partial(inspect.signature, own))

            def forward(*args: Any, **kwargs: Any) -> Any:
                if own is None:  # its definition could not be run
                    return ask(name, [*args, *kwargs.values()][:count])
                bound = signature().bind(*args, **kwargs)
                bound.apply_defaults()
                return ask(name, list(bound.arguments.values())[:count])

            return forward

        for namespace in map(vars, self._modules):
            namespace[name] = forwarding(namespace.get(name))

    def _cause(self, error: BaseException) -> BaseException:
        """A name may be undefined only because the statement that defines it failed."""
        if isinstance(error, (NameError, ImportError, AttributeError)):
            return self._failures.get(getattr(error, "name_from", None) or error.name or "", error)
        return error

    def crash(self, error: BaseException) -> dict[str, Any]:
        error = self._cause(error)
        try:
            message = str(error)[:300]
        except BaseException:
            message = ""
        frames = list(traceback.walk_tb(error.__traceback__))
        return {"kind": type(error).__name__, "message": message, **self.place(frames)}

    def place(self, frames: list[tuple[FrameType, int]]) -> dict[str, Any]:
        """The last of these frames that is in the student's own code."""
        for frame, line in reversed(frames):
            if frame.f_code.co_filename in self.files:
                # `isinstance` could run the student's code, through a proxy's `__class__`.
                variables = list(frame.f_locals.items())
                shapes = {str(k): v.shape for k, v in variables if issubclass(type(v), np.ndarray)}
                return {"file": frame.f_code.co_filename, "line": line, "shapes": shapes}
        return {}

    def unload(self) -> None:
        for module in self._modules:
            vars(module).clear()
        sys.modules.pop(MAIN, None)
