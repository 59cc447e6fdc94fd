"""Real-time scheduling on Linux. The sound systems of macOS and Windows see to this themselves."""

import os
import sys
from contextlib import suppress

_PRIORITY = 3  # under that of PulseAudio, PipeWire and JACK, which must be able to interrupt us


def set_urgent(urgent: bool = True) -> None:
    """Have this thread, and those that it starts, run ahead of ordinary programs, if the user may."""
    if sys.platform == "linux":
        with suppress(OSError):
            policy, priority = (os.SCHED_RR, _PRIORITY) if urgent else (os.SCHED_OTHER, 0)
            os.sched_setscheduler(0, policy, os.sched_param(priority))
