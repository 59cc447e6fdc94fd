"""Sets Barsmith up in .venv and runs it.

python run.py [FILE]        open the editor
python run.py COMMAND ...   run any barsmith command, such as: analyze verse.txt
python run.py test [...]    run the tests; anything after `test` goes to pytest
python run.py setup         install, with the development tools, and stop
"""

from __future__ import annotations

import csv
import hashlib
import os
import shutil
import subprocess
import sys
import threading
import urllib.request
import venv
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
CPU_TORCH = "torch==2.13.0+cpu"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"


class Environment:
    def __init__(self, project: Path) -> None:
        self.project = project
        self.folder = project / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.stamp = self.folder / "barsmith.installed"  # written last, so an install cut short is run again

    def prepare(self, *, tools: bool) -> None:
        """Install unless this very pyproject.toml, in this very folder, is installed already."""
        recipe = (self.project / "pyproject.toml").read_bytes() + os.fsencode(self.project)
        version = hashlib.sha256(recipe).hexdigest()
        installed = self.stamp.read_text().split() if self.stamp.exists() and self.python.exists() else []
        if version in installed and ("tools" in installed or not tools):
            return
        say(f"Installing Barsmith into {self.folder}. The first time takes a few minutes.")
        self.stamp.unlink(missing_ok=True)
        self.create()
        if wants_cpu_torch() and not list(self.folder.glob("lib/*/site-packages/torch-*.dist-info")):
            self.install_cpu_torch()
        if not self.pip("--prefer-binary", "--editable", f"{self.project}{'[dev]' if tools else ''}"):
            raise SystemExit("The install did not finish, for the reason above. Run this again to carry on.")
        self.stamp.write_text(f"{version} tools" if tools else version)

    def create(self) -> None:
        if not self.works("-c", "import sys; sys.exit(sys.prefix == sys.base_prefix)"):
            venv.create(self.folder, clear=True, symlinks=os.name != "nt")
        self.forget_broken_packages()
        if not self.works("-m", "pip", "--version") and not self.works("-m", "ensurepip"):
            raise SystemExit(
                "This Python cannot set up pip. On Debian or Ubuntu: sudo apt install python3-venv"
            )

    def forget_broken_packages(self) -> None:
        """pip takes a package as installed once its metadata is there, even if a kill left it half copied."""
        for pattern in ("lib/*/site-packages/*.dist-info", "Lib/site-packages/*.dist-info"):
            for metadata in list(self.folder.glob(pattern)):
                if not is_whole(metadata):
                    shutil.rmtree(metadata)

    def install_cpu_torch(self, index: str = CPU_INDEX) -> None:
        """PyPI's Linux build brings gigabytes of CUDA. Look in pip's own sources, then in PyTorch's index."""
        say("There is no NVIDIA GPU here, so looking for the CPU build of PyTorch.")
        if self.pip("--no-deps", "--retries", "1", "--timeout", "15", CPU_TORCH, quietly=True):
            return
        if not (
            reachable(f"{index}/torch/") and self.pip("--no-deps", "--timeout", "30", "-i", index, "torch")
        ):
            say(f"{index} could not be used. PyPI's build works too, but is a download of about 3 GB.")

    def pip(self, *arguments: str, quietly: bool = False) -> bool:
        command = [str(self.python), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
        output = subprocess.DEVNULL if quietly else sys.stderr  # Standard output is kept for --json.
        return subprocess.call(command, stdout=output, stderr=output) == 0

    def works(self, *arguments: str) -> bool:
        try:
            return subprocess.run([str(self.python), *arguments], capture_output=True).returncode == 0
        except OSError:
            return False

    def become(self, *arguments: str) -> int:
        """Hand this process over, so that signals reach Barsmith. Windows can only start a child."""
        command = [str(self.python), "-P", "-m", *arguments]
        if os.name != "nt":
            os.execv(command[0], command)
        return subprocess.call(command)


def is_whole(metadata: Path) -> bool:
    """Installers write INSTALLER after a package's files, and RECORD lists those files."""
    try:
        rows = csv.reader((metadata / "RECORD").read_text(encoding="utf-8").splitlines())
    except OSError:
        return False
    files = (metadata.parent / row[0] for row in rows if row and not row[0].endswith(".pyc"))
    return (metadata / "INSTALLER").exists() and all(file.exists() for file in files)


def wants_cpu_torch() -> bool:
    """On Windows and macOS, PyPI's build has no CUDA anyway."""
    if sys.platform != "linux":
        return False
    with suppress(OSError, subprocess.TimeoutExpired):
        return b"GPU" not in subprocess.run(["nvidia-smi", "-L"], capture_output=True, timeout=10).stdout
    return True


def reachable(url: str, seconds: float = 5) -> bool:
    """Asks from a thread, because a socket's timeout does not cover looking its host up."""
    answered = threading.Event()

    def ask() -> None:
        with suppress(OSError), urllib.request.urlopen(url, timeout=seconds):
            answered.set()

    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(seconds)
    return answered.is_set()


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SystemExit("Barsmith needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    environment = Environment(Path(__file__).resolve().parent)
    command = arguments[0] if arguments else ""
    environment.prepare(tools=command in ("test", "setup"))
    if command not in ("test", "setup"):
        return environment.become("barsmith.app", *arguments)
    status = subprocess.call([str(environment.python), "-P", "-m", "barsmith.app.system"])
    if status or command == "setup":
        return status
    os.chdir(environment.project)
    return environment.become("pytest", *arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to carry on.")
