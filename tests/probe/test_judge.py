import unittest

import paths  # noqa: F401
from toys import ListBackend, ToyOracle

from conformance.evidence import Pair
from conformance.judge import Judgement, Outcome, judge
from conformance.samples import sample_values
from conformance.summary import share
from rxprobe.protocol import Case, TimeLimitError

ON_ONCE = Case("on|once")
QUOTED = Case(r"^[ab]\Z", "schema")


def judged(case, backend, verdict, source="python", **witnesses):
    """Judges a result about a backend, or about one that emits just a list of texts."""
    backend = backend if isinstance(backend, ListBackend) else ListBackend(backend)
    pair = Pair(ToyOracle(outlines=backend), case, source, "outlines")
    listed = [{"kind": kind.replace("_", "-"), "text": text} for kind, text in witnesses.items()]
    return judge(pair, sample_values(case.pattern), {"verdict": verdict, "witnesses": listed})


class RightResultsTest(unittest.TestCase):
    def agrees(self, *arguments, **witnesses):
        judgement = judged(*arguments, **witnesses)
        self.assertEqual((judgement.outcome, list(judgement.reasons)), (Outcome.AGREES, []))

    def test_every_verdict(self):
        self.agrees(ON_ONCE, ["on", "once"], "same")
        self.agrees(ON_ONCE, ["on"], "narrower", lost="once")
        self.agrees(ON_ONCE, ["on", "once", ""], "wider", gained="")
        self.agrees(ON_ONCE, ["on", "x"], "different", lost="once", gained="x")
        self.agrees(ON_ONCE, None, "rejected")
        self.agrees(Case("("), None, "invalid")
        self.agrees(QUOTED, ['"a"', '"b'], "broken-json", broken_json='"b', lost='"b"')

    def test_what_both_backends_refuse_is_rejected(self):
        self.agrees(ON_ONCE, None, "rejected", source="outlines")

    def test_a_backend_as_the_source_does_not_make_a_pattern_valid(self):
        self.agrees(Case("("), ["("], "invalid", source="outlines")

    def test_another_spelling_is_no_loss(self):
        self.agrees(QUOTED, ['"a"', '"\\u0062"'], "same")

    def test_whitespace_and_lone_surrogates_are_left_out(self):
        self.agrees(QUOTED, ['"a"', '"b"', ' "a"\n', '"\\ud800"'], "same")

    def test_a_fault_shared_with_the_source_is_no_difference(self):
        self.agrees(QUOTED, ['"a"', '"b'], "same", source="outlines")


class WrongResultsTest(unittest.TestCase):
    def objects(self, reason, *arguments, **witnesses):
        judgement = judged(*arguments, **witnesses)
        self.assertEqual(judgement.outcome, Outcome.DISAGREES)
        self.assertIn(reason, "\n".join(judgement.reasons))

    def test_accept_or_reject(self):
        self.objects("outlines refuses the pattern: no such syntax", ON_ONCE, None, "same")
        self.objects("outlines refuses", ON_ONCE, None, "unknown")
        self.objects("outlines accepts", ON_ONCE, ["on"], "rejected")
        self.objects("python accepts", ON_ONCE, ["on"], "invalid")
        self.objects("python refuses", Case("("), None, "rejected")
        self.objects("outlines accepts", ON_ONCE, ["on"], "invalid", source="outlines")

    def test_missed_kinds(self):
        self.objects("missed lost: 'once'", ON_ONCE, ["on"], "same")
        self.objects("missed lost: '\"b\"'", QUOTED, ['"a"'], "same")
        self.objects("missed broken-json", QUOTED, ['"a"', '"b"', '"\n"'], "same")

    def test_a_gain_that_only_a_walk_can_find(self):
        self.objects("missed gained: 'q7%'", ON_ONCE, ["on", "q7%"], "narrower", lost="once")

    def test_false_witnesses(self):
        self.objects("outlines can emit", ON_ONCE, ["on"], "narrower", lost="on")
        self.objects("python refuses", ON_ONCE, ["on"], "narrower", lost="x")
        self.objects("outlines cannot emit", ON_ONCE, ["on", "once", "x"], "wider", gained="y")
        self.objects("python accepts", ON_ONCE, ["on", "once", "x"], "wider", gained="on")
        self.objects("outlines can emit", QUOTED, ['"\\u0062"'], "narrower", lost='"b"')
        self.objects("not one JSON string", QUOTED, ['"a"'], "narrower", lost="b")
        self.objects("well-formed", QUOTED, ['"a"', '"b"'], "broken-json", broken_json='"a"')
        self.objects("cannot emit", QUOTED, ['"a"', '"b"'], "broken-json", broken_json='"a')
        self.objects("lone surrogate", QUOTED, ['"\\ud800"'], "wider", gained='"\\ud800"')
        self.objects("false lost", ON_ONCE, ["on"], "unknown", lost="x")

    def test_a_verdict_must_follow_from_its_witnesses(self):
        self.objects("does not follow", ON_ONCE, ["on"], "same", lost="once")
        self.objects("does not follow", ON_ONCE, ["on", "once"], "wider")


class NeitherTest(unittest.TestCase):
    def test_unknown(self):
        self.assertEqual(judged(ON_ONCE, ["on"], "unknown").outcome, Outcome.UNKNOWN)

    def test_a_time_out_is_not_a_rejection(self):
        class Slow(ListBackend):
            def answer(self, _case, _request):
                raise TimeLimitError("too slow")

        self.assertEqual(judged(ON_ONCE, Slow(), "rejected").outcome, Outcome.TIMEOUT)

    def test_shares_leave_out_time_outs_only(self):
        judgements = [Judgement(outcome, "same") for outcome in [*Outcome, Outcome.AGREES]]
        self.assertEqual(share(judgements, Outcome.AGREES), 50)
        self.assertEqual(share(judgements, Outcome.UNKNOWN), 25)
