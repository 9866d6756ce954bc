"""Routes with no transport in them. A server mounts them on FastAPI, and a device in its worker."""
