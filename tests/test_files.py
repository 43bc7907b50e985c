import os
import stat

import pytest

from socialrec.files import check_writable, replacing


def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_text("old")
    file.chmod(0o600)
    link.symlink_to(file)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o600)
    assert sorted(tmp_path.iterdir()) == [file, link]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with replacing(pipe) as draft:
            draft.write_text("new")
        assert reader.read() == "new"
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("name", "message"),
    [("link", "one of the input files"), (".", "a folder"), ("no/file", "does not exist")],
)
def test_an_impossible_output_is_refused(tmp_path, name, message):
    (tmp_path / "input").write_text("precious")
    (tmp_path / "link").symlink_to("input")
    with pytest.raises((ValueError, OSError), match=message):
        check_writable(tmp_path / name, [tmp_path / "input"])
