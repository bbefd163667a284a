"""Projects, keys and what each role may do."""
