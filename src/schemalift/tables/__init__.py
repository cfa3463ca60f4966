"""From the cells' results to summaries, contrasts and the answer."""
