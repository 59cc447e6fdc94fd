"""Fits the maps in `space` to the shipped lyrics: `python -m barsmith.engine.catalogue.fitting`.

Sentiment is distilled from the paper's model, which would be a second and far larger one to run on each line.
"""

import numpy as np
import torch
from tokenizers import BertWordPieceTokenizer
from torch.nn.functional import linear

from ..hub import fetch
from ..meaning.tables import Array, save_tables
from ..meaning.vectors import unit
from ..model.corpus import lyrics
from ..phonetics.syllable import Language
from .bert import Bert
from .encoder import SentenceEncoder
from .lyrics import Digester, wording_of
from .space import TABLES

TEACHER = "nlptown/bert-base-multilingual-uncased-sentiment"
_ENGLISH_LINES, _MANDARIN_LINES = 6000, 3000
_WHITENING, _FLOOR = 0.25, 1e-4  # Half-way whitening: the full kind would blow up noise.
_RIDGE = 3.0


def stars(texts: list[str]) -> Array:
    """The teacher's expected rating of each text. It was never taught to rate Mandarin."""
    tokenizer = BertWordPieceTokenizer(str(fetch(TEACHER, "vocab.txt")))
    network = Bert(fetch(TEACHER, "config.json"), fetch(TEACHER, "model.safetensors"))
    weights = network.weights
    first = network.pooled(
        [tokenizer.encode(text).ids for text in texts], lambda states: states[:, 0].clone()
    )
    pooled = linear(first, weights["pooler.dense.weight"], weights["pooler.dense.bias"]).tanh()
    chances = linear(pooled, weights["classifier.weight"], weights["classifier.bias"]).softmax(-1)
    return (chances @ torch.arange(1.0, 6.0)).numpy()


def sample(language: Language, count: int, *, held_out: bool = False) -> list[str]:
    texts = sorted({line.text for song in lyrics(language, held_out) for line in song.lines})
    heard = map(Digester().hear, texts[:: max(1, len(texts) // count)])
    return [wording_of(line) for line in heard if line]


def main() -> None:
    encoder = SentenceEncoder()
    training, held_out = sample("en", _ENGLISH_LINES), sample("en", _ENGLISH_LINES, held_out=True)
    vectors = encoder.raw(training + sample("zh", _MANDARIN_LINES))
    centre = vectors.mean(0)
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    whitening = (axes / (variances + _FLOOR) ** _WHITENING) @ axes.T

    x, unseen = (
        np.c_[unit((raw - centre) @ whitening), np.ones(len(raw))]
        for raw in (vectors[: len(training)], encoder.raw(held_out))
    )
    y, theirs = np.split(stars(training + held_out), [len(training)])
    weights = np.linalg.solve(x.T @ x + _RIDGE * np.eye(x.shape[1]), x.T @ y)
    save_tables(TABLES, centre=centre, whitening=whitening.astype(np.float16), sentiment=weights)
    ours = unseen @ weights
    print(f"Fitted to {len(y):,} lines, whose mean rating is {y.mean():.2f}. On {len(ours)} held out:")
    print(f"correlation {np.corrcoef(ours, theirs)[0, 1]:.2f}, mean error {np.abs(ours - theirs).mean():.2f}")


if __name__ == "__main__":
    main()
