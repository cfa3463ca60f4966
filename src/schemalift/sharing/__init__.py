"""Taking prompts, answers and whole studies out, and bringing answers back."""
