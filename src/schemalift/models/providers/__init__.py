"""One module per `llm` plugin, holding what that plugin and its provider do their own way."""
