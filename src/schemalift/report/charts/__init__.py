"""The report's Altair charts. Importing any of them imports Altair, which is slow."""
