"""SmolLM2 on the CPU: its files, their conversion, and generation."""
