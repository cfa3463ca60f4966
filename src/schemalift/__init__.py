"""Find which model, prompt and schema context extracts structured data from papers best."""
