"""Running a site: its commands, settings, backups and health, and a player’s data across every app."""
