"""What every other package shares: tables, the corpus, options, errors and the runtime."""
