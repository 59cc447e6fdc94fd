"""Turns two sentence encoders into small word vectors, by encoding each word alone."""

from collections.abc import Sequence

import numpy as np

from ...storage import cache
from ..tables import Array, load_tables, pack_texts, save_tables, unpack_texts
from ..vectors import LEVELS, unit

_BILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
_DIMENSIONS = 96
_STEP = 0.335  # in standard deviations: the best spacing of 16 even levels for a normal distribution
_BATCH = 256


def embed(english: Sequence[str], mandarin: Sequence[str]) -> tuple[Array, Array]:
    """Unit vectors for the words of both languages, in one space."""
    shared, chinese, sharper = (
        unit(raw - raw.mean(axis=0))
        for raw in (_encode(_BILINGUAL, english), _encode(_BILINGUAL, mandarin), _encode(_ENGLISH, english))
    )
    # The English encoder knows rare English words better, so it is turned into the shared space and mixed in.
    left, _, right = np.linalg.svd(sharper.T @ shared)
    both = np.vstack([unit(shared + 1.5 * sharper @ left @ right), chinese])
    variances, axes = np.linalg.eigh(both.T @ both)
    # Evening out the axes stops a few vague words from being everyone's neighbours.
    reduced = unit(both @ axes[:, -_DIMENSIONS:] / variances[-_DIMENSIONS:] ** 0.4)
    return reduced[: len(english)], reduced[len(english) :]


def pack(vectors: Array) -> Array:
    levels = np.clip(np.floor(vectors / (_STEP * vectors.std())) + LEVELS // 2, 0, LEVELS - 1)
    high, low = np.hsplit(levels.astype(np.uint8), 2)
    return high * LEVELS + low


def _encode(repository: str, words: Sequence[str]) -> Array:
    """Encodings are kept between runs, so that a change to the word lists costs seconds."""
    path = cache() / f"{repository.partition('/')[2]}.npz"
    known = {}
    if path.exists():
        tables = load_tables(path)
        known = dict(zip(unpack_texts(tables["words"]), tables["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        known |= _run_encoder(repository, missing)
        path.parent.mkdir(parents=True, exist_ok=True)
        save_tables(path, words=pack_texts(known), vectors=np.array(list(known.values()), np.float16))
    return unit(np.array([known[word] for word in words], np.float32))


def _run_encoder(repository: str, words: list[str]) -> dict[str, Array]:
    import torch
    from tokenizers import Tokenizer
    from transformers import AutoModel

    from ...hub import fetch

    tokenizer = Tokenizer.from_file(str(fetch(repository, "tokenizer.json")))
    tokenizer.no_padding()
    model = AutoModel.from_pretrained(repository, dtype=torch.bfloat16).eval()
    tokens = {word: tokenizer.encode(word).ids for word in words}
    vectors: dict[str, Array] = {}
    for length in set(map(len, tokens.values())):  # Batches of one length need no padding.
        alike = [word for word in words if len(tokens[word]) == length]
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            with torch.inference_mode():
                states = model(torch.tensor([tokens[word] for word in batch])).last_hidden_state
            vectors.update(zip(batch, states.float().mean(dim=1).numpy(), strict=True))
    return vectors
