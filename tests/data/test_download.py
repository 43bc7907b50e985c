"""Downloads, against a server on loopback."""

import hashlib
import io
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from socialrec.data.download import DataError, Remote, data_folder, obtain

CONTENT = b"hello\n"
SHA256 = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"
BLOB = "git:ce013625030ba8dba906f756967f9e9ca394464a"  # what `echo hello | git hash-object --stdin` prints
with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
    archive.writestr("file.txt", CONTENT)
ZIP = buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/good": CONTENT, "/corrupt": b"jello\n", "/cut": CONTENT[:3], "/zip": ZIP}.get(
            self.path, b""
        )
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(CONTENT if self.path == "/cut" else body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def refused(remote, cause):
    with pytest.raises(DataError, match=cause) as error:
        obtain(remote)
    assert remote.url in str(error.value)
    assert str(data_folder() / "set") in str(error.value)


@pytest.mark.parametrize("check", [SHA256, BLOB])
def test_a_good_file_is_downloaded_once(server, check):
    assert obtain(Remote("set/file.txt", f"{server}/good", check)).read_bytes() == CONTENT
    assert obtain(Remote("set/file.txt", f"{server}/gone", check)).read_bytes() == CONTENT


def test_a_member_comes_out_of_a_verified_archive(server):
    refused(Remote("set/file.txt", f"{server}/zip", "lines:1", "md5:0"), "archive fails its checksum")
    md5 = f"md5:{hashlib.md5(ZIP).hexdigest()}"
    refused(Remote("set/file.txt", f"{server}/zip", "lines:2", md5), "file fails its checksum")
    assert obtain(Remote("set/file.txt", f"{server}/zip", "lines:1", md5)).read_bytes() == CONTENT


@pytest.mark.parametrize(("path", "cause"), [("corrupt", "checksum"), ("cut", "cut short"), ("gone", "404")])
def test_a_failure_says_what_to_do_and_leaves_nothing(server, path, cause):
    refused(Remote("set/file.txt", f"{server}/{path}", SHA256), cause)
    assert list((data_folder() / "set").iterdir()) == []


def test_no_network():
    with socket.socket() as deaf:  # bound but not listening, so the connection is refused
        deaf.bind(("127.0.0.1", 0))
        refused(
            Remote("set/file.txt", f"http://127.0.0.1:{deaf.getsockname()[1]}/good", SHA256), "no connection"
        )
    assert list((data_folder() / "set").iterdir()) == []


def test_a_wrong_file_in_the_folder_is_reported_and_kept(server):
    remote = Remote("set/file.txt", f"{server}/good", SHA256)
    remote.local.parent.mkdir(parents=True)
    remote.local.write_text("mine")
    refused(remote, "not the published file")
    assert remote.local.read_text() == "mine"
