"""Facts in, sentences out. Nothing here searches, and nothing parses what it writes."""
