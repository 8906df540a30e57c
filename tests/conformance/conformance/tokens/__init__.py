"""Asks the backends again with a model's tokenizer in place of single bytes."""
