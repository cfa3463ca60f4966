"""A synthetic benchmark of the scorer and the match rules, with answers known beforehand."""
