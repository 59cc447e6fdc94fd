"""Playback and recording, in a process of their own.

A PortAudio callback written in Python needs the GIL, and a busy window can hold that for longer than any
buffer lasts. In its own process the callback shares the GIL with next to nothing, and a driver that hangs
or crashes cannot take the lyrics with it. `player.Player` is the window's end; `server` is the other.
"""
