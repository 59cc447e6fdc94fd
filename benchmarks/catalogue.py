"""The catalogue on real verse: whether planted lines are found, and how long each step takes.

    python benchmarks/catalogue.py STEP DATA_FOLDER WORK_FOLDER

DATA_FOLDER holds en_verse_plain.jsonl.xz. The steps build on each other in WORK_FOLDER:

    index     write 1,000 works by 40 authors as files, and time `barsmith catalogue` on them
    planted   grow that to 2,000 works, and look for the lines of reworded_lines.tsv
    window    time opening the page on those
    fill      make a million lines by 2,300 artists, from perturbed copies of their vectors and links
    million   time line queries, adding a song, and the views on that
"""

import json
import lzma
import os
import random
import statistics
import subprocess
import sys
import time
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from barsmith.engine.catalogue import exploring, nearest, searching
from barsmith.engine.catalogue.blending import blended, quantised
from barsmith.engine.catalogue.encoder import SentenceEncoder
from barsmith.engine.catalogue.keeper import Keeper
from barsmith.engine.catalogue.library import add_sources, index_folder, load_library
from barsmith.engine.catalogue.lyrics import wording_of
from barsmith.engine.catalogue.store import Rows, Store
from barsmith.engine.meaning.vectors import unit
from barsmith.engine.meaning.vocabulary import vocabulary
from barsmith.engine.model.corpus import lyrics as shipped_lyrics
from barsmith.engine.song.library import file_stem

AUTHORS, FIRST_WORKS, ALL_WORKS = 40, 1000, 2000
ARTISTS, MILLION, NOISE = 2300, 1_000_000, 0.6
BUILD_EFFORT = 16  # a sixth of the real one, so that the million lines take a minute
COMMAND = [sys.executable, "-m", "barsmith.app", "catalogue"]


def rewordings():
    rows = (Path(__file__).parent / "reworded_lines.tsv").read_text("utf-8").splitlines()
    return [row.split("\t") for row in rows if not row.startswith("#")]


def checksum(line):
    return f"{zlib.crc32(line.encode()):08x}"


def write_works(data, folder, count):
    """Works of a song's length. Those with a line that has been reworded come first."""
    with lzma.open(data / "en_verse_plain.jsonl.xz", "rt", encoding="utf-8") as file:
        works = [w for w in map(json.loads, file) if w["author"] and not w["has_slur"]]
    works = [work for work in works if 12 <= sum(map(len, work["stanzas"])) <= 120]
    authors = dict(Counter(work["author"] for work in works).most_common(AUTHORS))
    works = [work for work in works if work["author"] in authors]
    random.Random(0).shuffle(works)
    wanted = {row[0] for row in rewordings()}
    works.sort(
        key=lambda work: wanted.isdisjoint(checksum(line) for lines in work["stanzas"] for line in lines)
    )
    for number, work in enumerate(works[:count]):
        path = folder / file_stem(work["author"]) / f"{number}.txt"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            header = f"# title: {work['title'] or number}\n# year: {work['year'] or ''}\n"
            path.write_text(header + "\n\n".join(map("\n".join, work["stanzas"])), "utf-8")
    add_sources([folder])


def timed(label, work):
    start = time.perf_counter()
    result = work()
    print(f"{label}: {time.perf_counter() - start:.3f} s", flush=True)
    return result


def median_ms(work, inputs):
    times = []
    for each in inputs:
        start = time.perf_counter()
        work(each)
        times.append(1000 * (time.perf_counter() - start))
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"


def opened():
    keeper, library = Keeper(index_folder(), SentenceEncoder()), load_library()
    list(keeper.update(library))
    return keeper, keeper.corpus(library)


def add_songs(keeper, folder):
    """Three songs of 40 lines, one at a time. They are taken out again."""
    lines, library = [row[2] for row in rewordings()], load_library()
    paths = [folder / f"added {number}.txt" for number in range(3)]
    for number, path in enumerate(paths):
        path.write_text("\n".join(lines[40 * number :][:40]), "utf-8")
        timed("add a song", lambda: (list(keeper.update(library)), keeper.corpus(library)))
    for path in paths:
        path.unlink()
    list(keeper.update(library))


def index(data, work):
    write_works(data, work / "songs", FIRST_WORKS)
    for label in ("command line, first run", "command line, again"):
        report = json.loads(
            timed(label, lambda: subprocess.check_output([*COMMAND, work / "songs", "--json"]))
        )
    print(f"{report['songs']:,} songs, {report['lines']:,} lines, {len(report['artists'])} artists")
    keeper, corpus = timed("reopen", opened)
    timed("load the model and the graph", lambda: searching.search(corpus, "meaning", "warm it up"))
    add_songs(keeper, work / "songs")
    window(data, work)


def swapped(corpus, count=200):
    """Lines picked at random, with half their content words swapped for synonyms, or else for any word."""
    draw, known, ranks = random.Random(1), vocabulary("en"), []
    while len(ranks) < count:
        text = corpus.line(draw.randrange(len(corpus.rows.ids))).text
        if len(words := list(known.split(text))) >= 6:
            content = [at for at, word in enumerate(words) if "function" not in known.classes(word)]
            for at in draw.sample(content, (len(content) + 1) // 2):
                words[at] = draw.choice(known.synonyms(words[at])[:4] or known.words[300:3000])
            hits = searching.search(corpus, "meaning", " ".join(words))
            ranks.append([*(hit.line.text for hit in hits), text].index(text))
    print(
        f"half swapped: of {count}, {sum(rank < 10 for rank in ranks)} in the top ten, {ranks.count(0)} first"
    )


def planted(data, work):
    write_works(data, work / "songs", ALL_WORKS)
    keeper, corpus = opened()
    print(f"{len(corpus.entries):,} songs, {len(corpus.rows.ids):,} lines")
    swapped(corpus)
    homes = {}
    for song, entry in enumerate(corpus.entries):
        for line in corpus.lyrics(song).lines:
            homes.setdefault(checksum(line), set()).add(entry.key)
    for kind in ("tuning", "test", "translated"):
        ranks, marked = [], 0
        for original, _, text in (row for row in rewordings() if row[1] == kind):
            hits = searching.search(corpus, "meaning", text)
            right = [
                checksum(corpus.lyrics(corpus.number(s.key)).lines[n]) == original for (s, n, _), _ in hits
            ]
            ranks.append([*right, True].index(True))
            marked += right[0] and hits[0].closeness >= searching.ECHO
        print(f"{kind}: of {len(ranks)}, {sum(rank < 10 for rank in ranks)} in the top ten,", end=" ")
        print(f"{ranks.count(0)} first, {marked} marked in the editor")
    fresh = [line.text for song in shipped_lyrics("en", held_out=True) for line in song.lines if line.text][
        :400
    ]
    echoes = searching.echoes(corpus, fresh, [], "")
    print(f"unrelated lyric lines marked: {sum(map(bool, echoes.values()))} of {len(echoes)}")

    # Each test line is also planted in a song of its own, among seven unrelated lines.
    rows, folder = [row for row in rewordings() if row[1] == "test"][:50], work / "songs" / "Planted"
    folder.mkdir()
    for number, (*_, text) in enumerate(rows):
        (folder / f"{number}.txt").write_text("\n".join([*fresh[7 * number :][:7], text]), "utf-8")
    list(keeper.update(corpus.library))
    nearest = {
        song.title: pairs
        for song, pairs in exploring.profile(keeper.corpus(corpus.library), "meaning", "Planted").songs
    }
    found = sum(any(pair.b.key in homes[row[0]] for pair in nearest[str(at)]) for at, row in enumerate(rows))
    print(
        f"songs with one planted line whose source is among their ten nearest songs: {found} of {len(rows)}"
    )
    for path in folder.iterdir():
        path.unlink()
    folder.rmdir()
    list(keeper.update(corpus.library))


def fill(data, work):
    """The copies' files are on a drive that is not there, so the index keeps them as they are."""
    real, draw = Store(index_folder()), np.random.default_rng(0)
    os.environ["BARSMITH_HOME"] = str(work / "million")
    (work / "added").mkdir(exist_ok=True)
    add_sources([work / "away", work / "added"])
    store, lines, rows = Store(index_folder()), 0, Rows(real)
    songs = [(song, real.lyrics(song), unit(real.vectors(song) / 1.0)) for song in real.songs.values()]
    with store.writing():
        while lines < MILLION or lines % len(rows.ids):
            song, lyrics, vectors = songs[len(store.songs) % len(songs)]
            artist = draw.integers(ARTISTS)
            path = str(work / "away" / f"Artist {artist}" / f"{len(store.songs)}.txt")
            tags = {"date": str(draw.integers(1980, 2025)), "plays": str(int(10 ** draw.uniform(2, 7)))}
            tags |= {"genres": f"genre {artist % 40}", "label": f"label {artist % 60}"}
            summary = replace(song.summary, key=path, path=path, tags=song.summary.tags | tags)
            noisy = vectors + NOISE * unit(draw.standard_normal(vectors.shape, np.float32))
            store.add(summary, lyrics, song.tails, quantised(noisy))
            links = song.links.copy()  # Each round of copies is linked as the real lines are.
            links["id"] = rows.of(links["id"]) + lines // len(rows.ids) * len(rows.ids)
            store.relink(store.songs[path], links)
            lines += len(vectors)


def million(data, work):
    os.environ["BARSMITH_HOME"] = str(work / "million")
    keeper, corpus = timed("reopen", opened)
    print(f"{len(corpus.entries):,} songs, {len(corpus.rows.ids):,} lines")
    texts = [row[2] for row in rewordings()]
    with patch.object(nearest, "_EFFORT", BUILD_EFFORT):
        timed("load the model, and build the graph", lambda: searching.search(corpus, "meaning", texts[0]))
    for by in ("meaning", "sound"):
        print(f"query by {by}:", median_ms(lambda text, by=by: searching.search(corpus, by, text), texts))
    wordings = [wording_of(corpus.digester.hear(text)) for text in texts[:10]]
    vectors = blended(corpus.encode(wordings), wordings)
    ours, exact = corpus.nearest.search(corpus.rows, vectors, np.zeros(10, np.uint64), 10)[0], []
    graph = corpus.nearest._graph
    print(
        "exact scan, without the model:",
        median_ms(lambda v: exact.append(graph.search(v, 10, exact=True).keys), vectors),
    )
    shared = [np.isin(corpus.rows.ids[rows], keys).mean() for rows, keys in zip(ours, exact, strict=True)]
    print(f"the graph finds {np.mean(shared):.0%} of the scan's ten")
    add_songs(keeper, work / "added")
    window(data, work)


def window(data, work):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QPointF
    from PySide6.QtWidgets import QApplication

    from barsmith.app.catalogue import Catalogue
    from barsmith.app.window import MainWindow
    from barsmith.widgets.catalogue.ink import Place
    from barsmith.widgets.catalogue.plane import Plane

    application, main = QApplication([]), MainWindow()
    catalogue = Catalogue(main)
    main.resize(1360, 860)
    main.show()

    def settle(ready=lambda: not catalogue.index.worker.jobs):
        while not ready():
            application.processEvents()
            time.sleep(0.002)
        application.processEvents()

    def open_page():
        main.show_page(catalogue.panel)
        page = catalogue.browser.page
        settle(lambda: page.view and not page.view.graph.message)
        return page

    def frame(chart, step):
        if isinstance(chart, Plane):
            chart.zoom_by(1.02)
            chart.drag(QPointF(3, 2))
        else:
            chart.scroll_to(40 * step)
        chart.viewport().repaint()

    page = timed("open the page, up to the graph", open_page)
    settle()
    for name in ("network", "artist", "streams", "lyrics", "plays", "genres", "words", "mood", "craft"):
        timed(name, lambda name=name: (page.go(Place(name)), settle()))
        for chart in (chart for chart in page.view.charts if not chart.message):
            moving = median_ms(lambda step, chart=chart: frame(chart, step), range(20))
            afresh = median_ms(lambda _, chart=chart: (chart.redraw(), chart.viewport().repaint()), range(3))
            print(f"  {chart.name}: moving, {moving}; drawn afresh, {afresh}")
    main.close()


if __name__ == "__main__":
    step, data, work = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]).resolve()
    os.environ["BARSMITH_HOME"] = str(work / "home")
    {run.__name__: run for run in (index, planted, window, fill, million)}[step](data, work)
