"""What every socket shares, and the socket that serves a browser tab."""
