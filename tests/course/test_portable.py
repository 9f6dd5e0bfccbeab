"""An author's function as source that runs alone."""

import runpy

from autograder.course.portable import portable_source


def test_a_lazy_import_counts_as_the_module_that_it_names(tmp_path):
    # In a file of its own, since collecting this one would carry out the import.
    path = tmp_path / "criteria.py"
    path.write_text("lazy import math\n\ndef root(x):\n    return math.sqrt(x)\n")
    namespace = {}
    exec(portable_source(runpy.run_path(str(path))["root"]), namespace)
    assert namespace["root"](9) == 3
