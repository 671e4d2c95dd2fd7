"""Signing in through Discord, Google, GitHub or an OpenID Connect provider."""
