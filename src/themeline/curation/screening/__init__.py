"""Which of the merged papers are analysed: by type, language, query, and the user's own decisions."""
