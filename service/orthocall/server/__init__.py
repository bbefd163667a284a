"""The REST service: a folder a feature, on `web`, `runtime`, `store` and `db`."""
