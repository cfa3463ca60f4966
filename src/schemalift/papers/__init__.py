"""From a paper's file to the text that models are given."""
