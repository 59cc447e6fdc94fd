"""The line model on llama.cpp, which the `llama` extra installs."""
