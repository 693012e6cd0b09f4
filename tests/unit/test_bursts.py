"""A burst of prints reaches the page whole, in order, and in few messages."""

import builtins
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from cellsim_lessons.tutor.hosts import bursts

DIGITS = "0123456789" * 100


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(bursts, "monotonic", lambda: clock.now)
    return clock


@contextmanager
def cell():
    """Gives the messages that the page gets, and the shell."""
    sent = []
    with pytest.MonkeyPatch.context() as patch, ExitStack() as undo:
        patch.setattr(sys, "stdout", SimpleNamespace(write=sent.append, flush=lambda: None))
        patch.setattr(sys, "stderr", SimpleNamespace(write=lambda text: sent.append(text.upper())))
        patch.setattr(builtins, "input", sent.append)
        shell = SimpleNamespace(
            display_pub=SimpleNamespace(publish=sent.append, clear_output=sent.append),
            displayhook=SimpleNamespace(finish_displayhook=sent.append),
        )
        bursts.gather_output(undo, shell)
        yield sent, shell


def flood():
    for digit in DIGITS:
        print(digit, end="", flush=True)


def test_a_burst_takes_few_messages_and_a_kept_stream_still_works(clock):
    with cell() as (sent, _):
        flood()
        kept = sys.stdout
    kept.write("!")
    assert "".join(sent) == DIGITS + "!"
    assert len(sent) == bursts.FREE_MESSAGES + 2


def test_whatever_else_is_shown_keeps_its_place(clock):
    with cell() as (sent, shell):
        shows = [*vars(shell.display_pub).values(), shell.displayhook.finish_displayhook, input]
        for show in (*shows, sys.stderr.write):
            flood()
            show("x")
        flood()
    assert "".join(sent) == 4 * f"{DIGITS}x" + f"{DIGITS}X{DIGITS}"


def test_what_waits_goes_before_a_pause_or_after_a_while(clock):
    with cell() as (sent, _):
        flood()
        bursts.catch_up(pause=0.001)
        assert len(sent) == bursts.FREE_MESSAGES
        bursts.catch_up(pause=1)
        assert "".join(sent) == DIGITS
        flood()
        clock.now += 1
        bursts.catch_up()
        assert "".join(sent) == 2 * DIGITS
