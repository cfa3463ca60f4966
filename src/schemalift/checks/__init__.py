"""What can be said of an extraction without gold."""
