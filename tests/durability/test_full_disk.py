"""A disk that really is full: a small tmpfs, which only root can mount."""

import errno
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.durability import sizes
from tests.durability.course import neurodrill, running_course
from tests.durability.learners import studying
from tests.postgres import new_database, own_postgres, required_programs

pytestmark = pytest.mark.skipif(
    not sizes.FULL or os.geteuid() != 0, reason="run by `make durability`, as root"
)


@pytest.fixture
def disk():
    with TemporaryDirectory(prefix="neurodrill-disk-") as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_full_disk_gives_503_and_no_damage(kind, disk, tmp_path):
    with ExitStack() as stack:
        url = f"sqlite:///{disk}/course.db"
        if kind == "postgres":
            url = new_database(
                stack.enter_context(own_postgres(required_programs(), within=disk)).url
            )
        course = stack.enter_context(running_course(tmp_path, url, servers=1))
        with studying(course.new_learners()) as load:
            load.wait_for(20)
            with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
                (disk / "ballast").write_bytes(bytes(128 << 20))
            try:
                load.wait_until(lambda: course.failures()["503"] >= 50)
            finally:
                (disk / "ballast").unlink()
            load.wait_for(100)
        assert set(course.failures()) == {"503"}
        neurodrill(url, "db", "backup", tmp_path / "backup.db")  # reads and checks every row
        print(f"{load.answers()} answers, resends: {dict(course.failures())}")
