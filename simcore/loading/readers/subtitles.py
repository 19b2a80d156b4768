"""SRT and WebVTT. In both, a cue is a line of times with its words below it."""

import html
import re
from itertools import pairwise

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, Note, described
from simcore.loading.prose import Prose

_TIME = r"(?:\d+:)?\d+:\d+(?:[.,:]\d+)?"
_TIMES = re.compile(rf"[ \t]*{_TIME}[ \t]*-{{1,2}}>[ \t]*{_TIME}")
_READING = re.compile(r"<rt>[^<]*")
_TAG = re.compile(r"</?(?:[bciusv]|font|lang|ruby|rt|span)(?:[ .][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}", re.IGNORECASE)
# Captions put sounds in square brackets, or in round ones in capitals or at the start of a line.
_SOUND = re.compile(r"\[[^\[\]]*\]|\([A-Z][A-Z ,'-]+\)|^\([a-z ]+\)|[♪♫]", re.MULTILINE)
_OVERLONG_ENTITY = re.compile(r"&(?=#\d{20})")  # Python refuses to read a number of thousands of digits.
_SPEAKER_CHANGE = re.compile(r"^(?:>>+|-) ?")
_SPEAKER = re.compile(r"([A-ZÀ-Þ][\w.'’-]+(?: [A-ZÀ-Þ\d][\w.'’-]*){0,3}): ")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>|\\N")


def read_subtitles(text: str, note: Note) -> Prose:
    """The spoken words, with a line for each line of the subtitles."""
    cues, untimed = _cues(text)
    if not cues:
        raise SimcoreError("no timed subtitles in it. If it is plain text, end its name with .txt.")

    if untimed:
        note(f"Left out what stands before the first times in {FILE} ({described(' '.join(untimed))}).")
    spoken = [_spoken_lines(cue) for cue in cues]
    if _is_rolling(spoken):
        spoken = [_new_lines(before, cue) for before, cue in zip([[], *spoken], spoken, strict=False)]
    note(f"Left out the times, numbers, styles, speakers and sound descriptions of {FILE}.")
    return Prose("\n".join(_without_speakers([line for cue in spoken for line in cue])))


def _without_speakers(lines: list[str]) -> list[str]:
    """Captions name a speaker in capitals. A meeting's transcript names one on most lines."""
    speakers = [_SPEAKER.match(line) for line in lines]
    is_transcript = 2 * sum(map(bool, speakers)) > len(lines) > 1
    spoken = []
    for line, speaker in zip(lines, speakers, strict=True):
        if speaker and (is_transcript or speaker[1].isupper()):
            line = line[speaker.end() :]
        spoken.append(line)
    return spoken


def _cues(text: str) -> tuple[list[list[str]], list[str]]:
    """The lines of each cue, and those before the first.

    The line just above a line of times is a number or name, if it starts a block.
    """
    is_webvtt = text.lstrip().startswith("WEBVTT")
    lines = text.split("\n")
    cues: list[list[str]] = []
    untimed: list[str] = []
    block: list[str] = untimed
    if is_webvtt:
        block = []  # Its header.
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if _TIMES.match(line):
            block = []
            cues.append(block)
        elif is_webvtt and not above and re.match(r"(?:NOTE|STYLE|REGION)\b", line):
            block = []
        elif _TIMES.match(below) and (not above.strip() or line.strip("\ufeff \t").isdecimal()):
            continue
        elif not line and not cues:
            block = untimed
        else:
            block.append(line)
    return cues, untimed


def _spoken_lines(cue: list[str]) -> list[str]:
    text = _LINE_BREAK.sub("\n", "\n".join(cue))
    text = _TAG.sub("", _READING.sub("", text))
    text = html.unescape(_OVERLONG_ENTITY.sub("&amp;", text))
    text = _SOUND.sub(" ", text)
    lines = [_SPEAKER_CHANGE.sub("", " ".join(line.split())) for line in text.split("\n")]
    return [line for line in lines if line]


def _is_rolling(cues: list[list[str]]) -> bool:
    """In live and automatic captions, most cues begin with the lines on which the last one ended."""
    repeats = sum(len(_new_lines(before, cue)) < len(cue) for before, cue in pairwise(cues))
    return repeats >= 2 and 2 * repeats >= len(cues)


def _new_lines(before: list[str], cue: list[str]) -> list[str]:
    """After the lines a, b, the cue b, c adds only c."""
    for shared in (3, 2, 1):
        if before[-shared:] == cue[:shared]:
            return cue[shared:]
    return cue
