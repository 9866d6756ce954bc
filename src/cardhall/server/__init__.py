"""The HTTP and WebSocket edge: parse, authenticate, call the hall."""
