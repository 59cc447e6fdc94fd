"""run.py, and the checks that come before Qt is loaded."""

import importlib.util
import socket
import sys
from pathlib import Path

import pytest

from barsmith.app import system
from barsmith.engine.errors import BarsmithError

ROOT = Path(__file__).parents[2]
spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
spec.loader.exec_module(run := importlib.util.module_from_spec(spec))

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems' wheels bring their libraries")


class Recorded(run.Environment):
    """A real, empty environment, whose pip only notes what it is asked for."""

    def __init__(self, project):
        super().__init__(project)
        self.asked, self.answer = [], lambda arguments: True

    def works(self, *arguments):
        return "pip" in arguments or super().works(*arguments)

    def pip(self, *arguments, quietly=False):
        self.asked.append(arguments[-1])
        return self.answer(arguments)


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "wants_cpu_torch", lambda: False)
    (tmp_path / "pyproject.toml").write_text("first")
    return Recorded(tmp_path)


def test_it_installs_again_only_for_new_requirements(environment):
    for tools in (False, False, True, False, True):
        environment.prepare(tools=tools)
    (environment.project / "pyproject.toml").write_text("second")
    environment.prepare(tools=False)
    project = str(environment.project)
    assert environment.asked == [project, f"{project}[dev]", project]


def test_an_unfinished_install_is_run_again_without_its_half_copied_packages(environment):
    environment.answer = lambda arguments: False
    with pytest.raises(SystemExit, match="Run this again"):
        environment.prepare(tools=False)
    packages = next(environment.folder.rglob("site-packages"))
    for name, files in {"whole": ["whole.py"], "half": []}.items():
        (metadata := packages / f"{name}-1.dist-info").mkdir()
        (metadata / "RECORD").write_text(f"{name}.py,,\n")
        for file in (metadata / "INSTALLER", *(packages / file for file in files)):
            file.touch()
    environment.answer = lambda arguments: True
    environment.prepare(tools=False)
    assert len(environment.asked) == 2
    assert [path.name for path in packages.glob("*.dist-info")] == ["whole-1.dist-info"]


def test_an_index_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert not run.reachable(f"http://127.0.0.1:{silent.getsockname()[1]}/", seconds=0.2)


@pytest.mark.parametrize(("reachable", "asked"), [(True, [run.CPU_TORCH, "torch"]), (False, [run.CPU_TORCH])])
def test_pytorchs_index_is_used_only_when_it_is_needed_and_answers(
    environment, monkeypatch, reachable, asked
):
    monkeypatch.setattr(run, "reachable", lambda url: reachable)
    environment.install_cpu_torch()
    assert environment.asked == [run.CPU_TORCH]
    environment.asked, environment.answer = [], lambda arguments: run.CPU_INDEX in arguments
    environment.install_cpu_torch()
    assert environment.asked == asked


@linux_only
@pytest.mark.parametrize(
    ("manager", "command"), [("apt", "sudo apt install absent0"), ("pacman", "sudo pacman -S absent")]
)
def test_a_missing_library_is_named_with_its_install_command(monkeypatch, manager, command):
    monkeypatch.setattr(system, "X11", (system.Need("libabsent.so.0", "absent0", "absent-libs", "absent"),))
    monkeypatch.setattr(system.shutil, "which", lambda name: name == manager)
    with pytest.raises(BarsmithError, match=rf"needs libabsent\.so\.0; run: {command}$"):
        system.check_window({"DISPLAY": ":0"})
    system.check_window({"QT_QPA_PLATFORM": "offscreen"})


@linux_only
def test_no_display_is_a_sentence_and_not_an_abort(monkeypatch):
    monkeypatch.setattr(system, "X11", ())
    with pytest.raises(BarsmithError, match="no display"):
        system.check_window({})


def test_ci_installs_every_library_that_is_checked_for():
    installed = (ROOT / ".ci/run").read_text().split()
    assert all(
        need.apt in installed for need in (*system.QT, *system.X11, system.PORTAUDIO, system.CHINESE_FONT)
    )


@linux_only
@pytest.mark.parametrize("asked", [{"QT_IM_MODULE": "fcitx"}, {"XMODIFIERS": "@im=fcitx"}])
def test_fcitx_is_reached_through_ibus(asked):
    system.reach_fcitx(environ := dict(asked))
    assert (environ["QT_IM_MODULE"], environ["IBUS_USE_PORTAL"]) == ("ibus", "1")
    system.reach_fcitx(untouched := {"QT_IM_MODULE": "ibus"})
    assert untouched == {"QT_IM_MODULE": "ibus"}
