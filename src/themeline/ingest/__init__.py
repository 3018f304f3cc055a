"""From files and online sources to a corpus."""
