import json
import re

import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from barsmith.engine.model.card import Card, find_model
from barsmith.engine.model.corpus import lyrics
from barsmith.engine.model.loading import load_model
from barsmith.engine.model.seen import SeenLines
from barsmith.engine.model.suggester import Suggester
from barsmith.engine.model.weights import base_shape, new_network, save_model
from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.rhyme.score import Ear


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def songs():
    return lyrics("en", held_out=True)


@pytest.fixture(scope="session")
def toy_base(tmp_path_factory, songs):
    """A folder shaped like a pretrained Llama, with random weights and words of several tokens."""
    folder = tmp_path_factory.mktemp("base")
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=1200, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([song.text for song in songs], trainer)
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {
        "model_type": "llama", "tie_word_embeddings": True, "vocab_size": 1200, "hidden_size": 64,
        "num_hidden_layers": 2, "num_attention_heads": 2, "num_key_value_heads": 1, "intermediate_size": 96,
        "rope_theta": 1e4, "rms_norm_eps": 1e-5,
    }  # fmt: skip
    (folder / "config.json").write_text(json.dumps(config))
    layer = {
        "self_attn.q_proj": (64, 64), "self_attn.k_proj": (32, 64), "self_attn.v_proj": (32, 64),
        "self_attn.o_proj": (64, 64), "mlp.gate_proj": (96, 64), "mlp.up_proj": (96, 64),
        "mlp.down_proj": (64, 96), "input_layernorm": (64,), "post_attention_layernorm": (64,),
    }  # fmt: skip
    sizes = {f"layers.{i}.{name}": size for i in (0, 1) for name, size in layer.items()}
    sizes |= {"embed_tokens": (1200, 64), "norm": (64,)}
    torch.manual_seed(0)
    tensors = {f"model.{n}.weight": torch.randn(s) / 10 + (len(s) == 1) for n, s in sizes.items()}
    save_file({name: tensor.bfloat16() for name, tensor in tensors.items()}, folder / "model.safetensors")
    return str(folder)


@pytest.fixture(scope="session")
def toy_card(toy_base, songs):
    words = {word for song in songs for word in re.findall(r"(?<= )[a-z]{2,}(?:'[a-z]+)?(?=\s)", song.text)}
    return Card("en", base_shape(toy_base), tuple(sorted({*words, "I", "a", "shit"})), toy_base, rank=4)


@pytest.fixture(scope="session")
def toy_file(tmp_path_factory, toy_card):
    """An English model that knows no grammar, so whatever its lines get right is the decoder's doing."""
    torch.manual_seed(1)
    network = new_network(toy_card)
    for parameter in network.parameters():
        if parameter.requires_grad:
            parameter.data += torch.randn_like(parameter) / 30
    path = tmp_path_factory.mktemp("models") / "toy.safetensors"
    save_model(path, toy_card, network, SeenLines.of(()))
    return path


@pytest.fixture(scope="session")
def english(toy_file, reader):
    return Suggester(load_model(toy_file, "en", reader), reader, Ear())


@pytest.fixture(scope="session")
def mandarin(reader):
    return Suggester(load_model(find_model("mandarin"), "zh", reader), reader, Ear())
