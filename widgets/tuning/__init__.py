"""The views of fine-tuning: its form, its progress, and the models that it made."""
