"""What this process measures of itself. /metrics adds what the database knows."""

from prometheus_client import Gauge, Histogram

SOCKETS = Gauge("outpost_sockets", "Open sockets in this process")
MOVE_SECONDS = Histogram("outpost_move_seconds", "From a move reaching the service to its commit or refusal")
