"""Runs replay against a mock server."""

import json
import sys

from mock_server import MockServer
from support import ENVIRONMENT, ProgramTest

KEY = "sk-9f8e7d6c5b4a"
WITH_KEY = {**ENVIRONMENT, "RXCOMPAT_API_KEY": KEY}
CHOICE = {"structured_outputs": {"choice": ["on", "off"]}}


def facts(trial):
    return tuple(trial[name] for name in ("outcome", "accepted", "completed", "valid", "status"))


def trials(run):
    return [trial for constraint in run["constraints"] for trial in constraint["trials"]]


class ReplayTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.server = MockServer()
        self.addCleanup(self.server.close)
        self.says("on")
        self.write("choice.json", CHOICE)

    def says(self, text):
        self.server.answer = lambda reply: reply.say(text)

    def replay(self, *arguments, **options):
        common = ("--url", self.server.url, "--python", sys.executable)
        return self.rxcompat("replay", *common, *arguments, **options)

    def record(self, *arguments, **options):
        return json.loads(self.replay("--format=json", *arguments, **options).stdout)
