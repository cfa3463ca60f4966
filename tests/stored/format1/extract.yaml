system: You extract data.
prompt: Extract the trial.
