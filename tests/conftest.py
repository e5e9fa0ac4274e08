import itertools

import pytest

import suite


@pytest.fixture
def run(tmp_path):
    """run("math/exp/f32", env=suite.planted(...)) runs clcheck into a new folder."""
    numbers = itertools.count()
    return lambda *arguments, **options: suite.run(tmp_path / f"run{next(numbers)}", *arguments, **options)
