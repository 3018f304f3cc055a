"""Sentence embeddings of papers. Only `model` imports the libraries of the extra `themeline[meaning]`."""

HUB_MODEL = "Xenova/all-MiniLM-L6-v2"
