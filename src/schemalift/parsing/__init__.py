"""From text, as models and people write it, to data."""
