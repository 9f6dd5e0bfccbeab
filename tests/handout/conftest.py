from functools import cache

import pytest


@pytest.fixture(scope="session")
def released(autograder, tmp_path_factory):
    """The folder with a bundled assignment's handout. Copy it before changing it."""

    @cache
    def release(name):
        folder = tmp_path_factory.mktemp(name)
        autograder("release", name, "--out", folder)
        return folder

    return release
