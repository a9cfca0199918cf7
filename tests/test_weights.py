import json

import pytest

from goeval import GoevalError
from goeval.weights import read_weights, write_weights


@pytest.fixture
def path(tmp_path):
    write_weights(tmp_path / "w.bin", b"\x01\x02", recipe="make it", data={"games": 3})
    return tmp_path / "w.bin"


def test_weights_come_back_with_their_manifest(path):
    assert read_weights(path) == b"\x01\x02"
    manifest = json.loads(path.with_suffix(".json").read_text())
    assert (manifest["recipe"], manifest["data"]) == ("make it", {"games": 3})


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("w.bin", b"\x01\x03", "w.bin does not match its checksum"),
        ("w.json", b"[]", "w.json is damaged"),
        ("w.json", b"{", "w.json is damaged"),
        ("w.json", None, "w.json: No such file"),
    ],
)
def test_damage_is_named(path, name, contents, cause):
    damaged = path.with_name(name)
    damaged.unlink() if contents is None else damaged.write_bytes(contents)
    with pytest.raises(GoevalError, match=cause):
        read_weights(path)
