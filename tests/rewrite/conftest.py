from collections import defaultdict

import numpy as np
import pytest

from barsmith.engine.meaning.vocabulary import vocabulary
from barsmith.engine.model.backend import LineModel
from barsmith.engine.model.card import find_model
from barsmith.engine.model.loading import load_model
from barsmith.engine.model.seen import SeenLines
from barsmith.engine.model.vocabulary import Mark, Vocabulary
from barsmith.engine.rewrite.applying import rewritten
from barsmith.engine.rewrite.request import Request
from barsmith.engine.rewrite.rewriter import Rewriter
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.song import Song


class PairBackend:
    """Knows no English but the pairs of words that a test gives it, so the rest is the search's doing."""

    def __init__(self, words, reader):
        tokens = defaultdict(lambda: len(Mark) + len(tokens))
        self.token = lambda text: tokens[text.strip().lower()]
        self.vocabulary = Vocabulary("en", words, lambda text: (self.token(text),), reader)
        self.pairs = []

    def start(self, prompt):
        pass

    def advance(self, parents, runs):
        read = np.array([step.token for run in runs for step in run])
        logits = np.zeros((len(read), len(self.vocabulary.outputs)), np.float32)
        for first, second in self.pairs:
            logits[read == self.token(first), self.vocabulary.columns[self.token(second)]] = 30
        return logits


@pytest.fixture(scope="session")
def analyser():
    return Analyser()


@pytest.fixture(scope="session")
def backend(analyser):
    return PairBackend(vocabulary("en").words[:6000], analyser.reader)


@pytest.fixture(scope="session")
def rewriter(analyser, backend):
    models = {"en": LineModel(backend.vocabulary, backend, SeenLines.of(()), "rhyme-first", 48)}

    def model_for(language):
        if language not in models:
            models[language] = load_model(find_model("mandarin"), "zh", analyser.reader)
        return models[language]

    return Rewriter(analyser, model_for)


@pytest.fixture(scope="session")
def rewrite(rewriter, analyser):
    """Gives the new song and the rewriting."""

    def run(song, theme="the sea", **options):
        song = Song.from_text(song) if isinstance(song, str) else song
        rewriting = rewriter.rewrite(Request(song, theme=theme, **options))
        return rewritten(song, rewriting, analyser.reader), rewriting

    return run
