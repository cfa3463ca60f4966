"""What the workflow's rules do, one module a rule."""
