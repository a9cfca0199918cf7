import subprocess
import sys

import pytest

import goeval


@pytest.mark.parametrize("name", goeval.__all__)
def test_each_public_name_can_be_the_first_one_used(name):
    subprocess.run([sys.executable, "-c", f"from goeval import {name}"], check=True)


def test_other_names_are_not_made_up():
    assert set(goeval.__all__) <= set(dir(goeval))
    assert not hasattr(goeval, "Layout")
