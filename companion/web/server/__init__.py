"""Serving the app: sockets, HTTPS and the push streams."""
