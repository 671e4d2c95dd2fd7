class Illegal(Exception):
    """Input that is malformed or against the rules. The message is written for the player."""
