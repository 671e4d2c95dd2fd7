"""Python runs this at start-up in a process that has this folder on its PYTHONPATH.

The process's clock is then ahead of the machine's by the seconds in the file that CLOCK_OFFSET_FILE names.
"""

import os
import threading
import time
from pathlib import Path

import time_machine

OFFSET_FILE = Path(os.environ["CLOCK_OFFSET_FILE"])
traveller = time_machine.travel(time.time(), tick=True).start()
time.time()  # It begins to tick when it is first read.
offset = 0


def follow_the_file():
    global offset
    while True:
        if (wanted := int(OFFSET_FILE.read_text())) != offset:
            traveller.shift(wanted - offset)
            offset = wanted
        time.sleep(0.1)


def start_following():
    threading.Thread(target=follow_the_file, daemon=True).start()


start_following()
os.register_at_fork(after_in_child=start_following)
