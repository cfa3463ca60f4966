"""What extractions are scored against: loaders and match rules for the one scorer."""
