"""From a game tree to segments, scenes and cues. It knows time, but no pixels."""

from succession_chess.timeline.clips import Clip, Cue, Passage, Segment, Timeline, frame_of
from succession_chess.timeline.schedule import Schedule
from succession_chess.timeline.views import Views

__all__ = ["Clip", "Cue", "Passage", "Schedule", "Segment", "Timeline", "Views", "frame_of"]
