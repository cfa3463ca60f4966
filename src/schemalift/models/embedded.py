"""The `llm` plugin that runs small models on the CPU."""
