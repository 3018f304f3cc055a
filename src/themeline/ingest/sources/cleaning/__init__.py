"""What a field loses on its way in. Each value is cleaned alone, so order and batching change nothing."""
