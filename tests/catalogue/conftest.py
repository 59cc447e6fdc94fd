import importlib
from pathlib import Path

import pytest

from barsmith.engine.catalogue.keeper import Keeper
from barsmith.engine.catalogue.library import add_sources, index_folder, load_library

SONGS = {
    "Ada/Tides (2011)/01 - Harbour.txt": """[Verse 1]
I left my lantern burning on the harbour wall tonight
The fishing boats are drifting slowly out of sight
[Chorus]
Carry me over the cold grey sea (yeah, yeah)
Nobody waits on the shore for me
[Chorus]
Carry me over the cold grey sea
Nobody waits on the shore for me!
(oh, oh)""",
    "Ada/Embers (2015)/Kitchen.txt": """Copper kettle singing through a winter night
Mother folding laundry under yellow light
Pepper, salt and onions, gravy in the pan
Doing every little thing a mother can""",
    "Bo/Docks (feat. Ada).txt": """# date: 2019-05-03
# genre: Rap, Folk
# plays: 1,200
Counting paper money by a broken vending machine
You left your lantern burning on the harbour wall tonight
Engines cough and rattle, smelling like gasoline""",
    "Bo/Bus.txt": """# date: 2021
# genre: rap
# plays: 40k
Seven stops from anywhere, riding half the night
Money in my pocket, waiting on the light
Money for the driver, money for the rent""",
    "陈/月光.txt": "月光落在安静的海港\n我把灯笼挂在墙上\n渔船慢慢漂向远方",
}


@pytest.fixture
def toy(monkeypatch):
    """The class, from a module that a spawned process can import too."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("toy").ToyEncoder


@pytest.fixture
def write(tmp_path):
    def write_files(files, encoding="utf-8"):
        for name, text in files.items():
            (path := tmp_path / "lyrics" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return (tmp_path / "lyrics").resolve()

    return write_files


@pytest.fixture
def folder(write):
    return write(SONGS)


@pytest.fixture
def encoder(toy):
    return toy()


@pytest.fixture
def open_keeper(encoder):
    keepers = []
    yield lambda: keepers.append(Keeper(index_folder(), encoder)) or keepers[-1]
    for keeper in keepers:
        keeper.store.close()


@pytest.fixture
def index(open_keeper):
    """Adds folders to the library, brings the index up to date, and gives the corpus."""
    keeper = open_keeper()

    def update(*folders):
        add_sources(folders)
        list(keeper.update(load_library()))
        return keeper.corpus(load_library())

    return update


@pytest.fixture
def corpus(index, folder):
    return index(folder)
