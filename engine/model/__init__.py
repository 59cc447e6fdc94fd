"""The line model: network, training, decoding and evaluation."""
