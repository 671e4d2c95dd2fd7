"""The pages and forms of tournaments."""
