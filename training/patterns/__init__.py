"""Makes the reader's pattern weights from a seed and counts: `python -m training.patterns -h`."""
