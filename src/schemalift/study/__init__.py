"""A study folder, validated once into typed records."""
