"""The only code that writes matches. Pages, the API, bots and the sweep all come through here."""
