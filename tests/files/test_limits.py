"""Input past a limit is refused before the work starts. Each case runs with too little memory to do that work."""

import bz2
import gzip
import json
import lzma
import subprocess
import sys
import zipfile

import pytest

import embedviz
from embedviz.errors import UserError
from embedviz.files.user_corpus import Reading, read_units
from embedviz.files.user_file import UserFile

MEGABYTE = b"a b c d\n" * 125_000
ROW = b"owl" + b" 1" * 300 + b"\n"
CAPPED = """
import json, resource, sys, time
import embedviz.api.models, embedviz.api.vector_files, embedviz.files.tables, python_calamine
from embedviz.api.session import script_session
from embedviz.errors import UserError

size = int(open("/proc/self/statm").read().split()[5]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_DATA, (size + 300_000_000,) * 2)
for verb, path, options in json.load(sys.stdin):
    stages, started = set(), time.perf_counter()
    try:
        script_session(lambda update: stages.add(update.message)).ask(getattr(embedviz, verb), path, **options)
    except UserError as error:
        print(json.dumps([str(error), sorted(stages), time.perf_counter() - started]))
"""


def sparse(path, size, start=b""):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


def zipped(path, megabytes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a.txt", "w") as member:
        member.writelines([MEGABYTE] * megabytes)


def folder(path):
    path.mkdir()
    for name in "abc":
        sparse(path / f"{name}.txt", 10**9)


def dense_gzip(path):
    """Packed no more tightly than real text, so only its size is wrong."""
    text = b" ".join(b"%d" % (n * n % 999_983) for n in range(1_500_000))
    sparse(path, 15 * 10**8, gzip.compress(text, 1))


CASES = {
    "large.txt": ("train", lambda path: sparse(path, 2_000_000_001), "more than 2 GB"),
    "folder": ("train", folder, "more than 2 GB"),
    "large.txt.gz": ("train", dense_gzip, "more than 2 GB"),
    "bomb.txt.gz": ("train", lambda path: path.write_bytes(gzip.compress(MEGABYTE) * 1500), "200 times its size"),
    "bomb.txt.bz2": ("train", lambda path: path.write_bytes(bz2.compress(bytes(10**7)) * 900), "limit"),
    "bomb.txt.xz": ("train", lambda path: path.write_bytes(lzma.compress(bytes(10**7), preset=0) * 900), "limit"),
    "bomb.zip": ("train", lambda path: zipped(path, 120), "200 times its size"),
    "bomb.xlsx": ("train", lambda path: zipped(path, 120), "200 times its size"),
    "bomb.vec.gz": ("import_vectors", lambda path: path.write_bytes(gzip.compress(ROW * 9000) * 900), "200 times"),
    "large.vec": ("import_vectors", lambda path: sparse(path, 21 * 10**9), "more than 20 GB"),
    "many.vec": ("import_vectors", lambda path: sparse(path, 4 * 10**9, ROW * 15_000), "1,500,000,000 numbers"),
    "many.bin": ("import_vectors", lambda path: sparse(path, 7 * 10**9, b"6000000 300\nowl "), "1,500,000,000 numbers"),
    "wide.vec": ("import_vectors", lambda path: path.write_bytes(b"owl" + b" 1" * 20_001), "limit is 20,000"),
    "epochs": ("train", lambda path: sparse(path, 10**9), "from 1 to 1,000"),
    "dim": ("train", lambda path: sparse(path, 10**9), "from 2 to 2,048"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the memory cap and the sparse files need Linux")
    scratch, calls = tmp_path_factory.mktemp("limits"), []
    for name, (verb, write, _) in CASES.items():
        write(scratch / name)
        calls.append([verb, str(scratch / name), {name: 5000} if name in ("epochs", "dim") else {}])
    done = subprocess.run([sys.executable, "-c", CAPPED], input=json.dumps(calls), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return dict(zip(CASES, map(json.loads, done.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_refused_before_the_work(refusals, name):
    message, stages, seconds = refusals[name]
    print(f"refused in {seconds:.2f} s")
    assert CASES[name][2] in message
    assert "Splitting the text into words" not in stages


def test_a_bomb_behind_an_honest_start_is_stopped_as_it_is_read(monkeypatch):
    monkeypatch.setattr("embedviz.files.user_file._PROBE_BYTES", 1000)
    monkeypatch.setattr("embedviz.files.folders.MAX_TEXT_BYTES", 3_000_000)
    start = gzip.compress(b" ".join(b"%d" % (n * n) for n in range(100_000)))
    with pytest.raises(UserError, match="which is the limit"):
        list(read_units([UserFile("a.txt.gz", start + gzip.compress(MEGABYTE) * 9)], Reading()))


def test_too_many_words_times_dimensions_are_refused_before_training(tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(f"w{n}" for n in range(250_000)))
    with pytest.raises(UserError, match="250,000 words × 2048 dimensions is over the limit of 500,000,000"):
        embedviz.train(tmp_path / "a.txt", dim=2048, min_count=1, steps="none")
