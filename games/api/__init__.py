"""JSON, over HTTP and over sockets. docs/api.md is its manual."""
