"""Sentence embeddings of papers. Only `model` imports the libraries of the extra `themeline[meaning]`."""
