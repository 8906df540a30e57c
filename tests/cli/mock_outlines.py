"""Stands in for outlines_core. A pattern is a list of words between bars; some words misbehave."""

import json
import os
import pathlib
import resource
import signal
import sys
import time

sys.modules[f"{__name__}.json_schema"] = sys.modules[__name__]


def build_regex_from_schema(schema):
    """A whole schema lists in its `description` the documents that are emitted."""
    schema = json.loads(schema)
    return schema.get("description") or '"' + schema["pattern"].strip("^$") + '"'


def misbehave(word):
    if word == "refuse":
        raise ValueError("no,\n  thanks \x1b[31m")
    if word in ("crash", "(crash"):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.abort()
    if word == "orphan":
        os.kill(os.getppid(), signal.SIGKILL)
    if word == "hang":
        pathlib.Path("pid.new").write_text(str(os.getpid()))
        os.rename("pid.new", "pid")
        time.sleep(600)
    while word == "spin":
        pass


class Vocabulary:
    def __init__(self, end, _tokens):
        self.end = end


class Index:
    def __init__(self, regex, vocabulary):
        print("libraries print")
        misbehave(regex)
        self.words = [(*word.encode(), vocabulary.end) for word in regex.split("|")]
        self.states = [()]

    def get_initial_state(self):
        return 0

    def get_allowed_tokens(self, state):
        done = self.states[state]
        return {word[len(done)] for word in self.words if word[: len(done)] == done}

    def get_next_state(self, state, byte):
        self.states.append((*self.states[state], byte))
        return len(self.states) - 1
