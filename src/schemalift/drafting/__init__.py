"""A first draft of gold, from what the models agree on."""
