"""Every request to a model goes through here, and through the reply store."""
