"""The number of threads changes nothing but the time."""

from support import ROOT, ProgramTest

SHAPES = [r"^\d{%d}$", "a%d|b", "^x%d.$", "^(?!y%d)[a-z]+$", "^z%d$", "(%d"]


def patterns(count):
    return [SHAPES[number % len(SHAPES)] % number for number in range(count)]


class JobsTest(ProgramTest):
    def assert_same_for_any_count(self, *arguments, status=1):
        outputs = {
            (result.stdout, result.stderr)
            for jobs in ("-j1", "-j2", "--jobs=7")
            for result in [self.rxcompat(*arguments, jobs, status=status)]
        }
        self.assertEqual(len(outputs), 1)

    def test_every_kind_of_report(self):
        items = [{"pattern": pattern, "context": "schema"} for pattern in patterns(60) * 2]
        items[30]["from"] = "outlines@0.2.13"
        items[40]["accept"] = ["q"]
        self.write("inventory.json", {"regexes": items})
        fields = {p: {"type": "string", "pattern": p, "maxLength": len(p)} for p in patterns(70)}
        self.write("schema.json", {"type": "object", "properties": fields})
        lines = [f"    f{i}: str = Field(pattern={p!r})\n" for i, p in enumerate(patterns(90))]
        self.write("model.py", "from pydantic import *\nclass M(BaseModel):\n" + "".join(lines))
        self.assert_same_for_any_count("check", "--format=json")
        self.assert_same_for_any_count("audit", "--to=vllm@0.33/auto")
        self.assert_same_for_any_count("fix", "--narrow", "--diff")

    def test_our_own_patterns(self):
        self.assert_same_for_any_count("audit", ROOT / "corpus/constructs", "--format=csv")

    def test_more_patterns_than_the_threads_may_get_ahead_or_the_cache_holds(self):
        count = 13000
        items = [{"pattern": f"{i}|{i}x" if i % 100 == 0 else str(i)} for i in range(count)]
        self.write("a.json", {"regexes": items + items[:2]})
        verdicts = [
            result["verdict"] for (result,) in self.entries("results", "--to=outlines", "-j3")
        ]
        expected = ["same" if i % 100 else "narrower" for i in range(count)]
        self.assertEqual(verdicts, expected + expected[:2])

    def test_the_count_is_checked(self):
        for count in ("0", "x", "-1", "100000"):
            result = self.rxcompat("check", "-e", "a", "-j", count, status=2)
            self.assertIn("--jobs takes a whole number from 1 to 256", result.stderr)
