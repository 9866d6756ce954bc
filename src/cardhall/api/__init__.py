"""Routes with no transport in them. A server mounts them on FastAPI, and a device calls them in its worker."""
