"""What a move from an old backend or server does to each constraint, and the advice for it.

What each backend does with these schemas is among the recorded answers in corpus/.
"""

import json

from support import ProgramTest

OLD, NEW = "vllm@0.11/auto", "vllm@0.35/auto"
HALVES = {"type": "number", "multipleOf": 0.5}
UNIQUE = {"type": "array", "items": {"type": "integer"}, "uniqueItems": True}
FLAG = {"type": "boolean"}
UUID = {"type": "string", "format": "uuid"}
# vLLM 0.11 keeps propertyNames from xgrammar, and its llguidance has no such keyword.
NAMED_KEYS = {"type": "object", "propertyNames": {"type": "string"}, "additionalProperties": {}}


def request(**fields):
    return {"model": "m", "messages": [], **fields}


def both(first, second):
    properties = {"a": first, "b": second}
    return {"type": "object", "properties": properties, "required": ["a", "b"]}


def tool(field, **members):
    function = {"name": "t", "parameters": both(FLAG, field), **members}
    return {"type": "function", "function": function}


class MoveTest(ProgramTest):
    def move(self, content, old, new, name="a.json"):
        (move,) = self.report(self.write(name, content), "--from", old, "--to", new)["migration"]
        return move

    def test_what_was_refused_and_is_served_is_better(self):
        move = self.move(NAMED_KEYS, OLD, NEW)
        self.assertEqual(move["change"], "better")
        self.assertEqual(move["before"]["state"], "refused")
        self.assertEqual(
            move["after"],
            {"target": "vllm@0.35/xgrammar@0.2.9", "requested": NEW, "state": "served"},
        )
        output = self.rxcompat("check", "a.json", "--from", OLD, "--to", NEW).stdout
        self.assertRegex(output, "better: was refused on vLLM 0.11, now served by xgrammar")
        self.assertNotIn("no differences", output)

    def test_a_new_fault_is_worse_and_a_mended_one_better_each_with_a_witness(self):
        for old, new, change, group in (
            ("guidance", "xgrammar", "worse", "added"),
            ("xgrammar", "guidance", "better", "mended"),
        ):
            move = self.move(HALVES, old, new)
            self.assertEqual(move["change"], change)
            (witness,) = move[group]["witnesses"]
            self.assertNotEqual(json.loads(witness["text"]) % 0.5, 0)

    def test_a_fault_of_both_sides_is_still_broken_but_fails_nothing(self):
        move = self.move(UNIQUE, "xgrammar@0.2.8", "xgrammar@0.2.9")
        self.assertEqual(move["change"], "still-broken")
        items = json.loads(move["kept"]["witnesses"][0]["text"])
        self.assertLess(len(set(items)), len(items))
        arguments = ("check", "a.json", "--from=xgrammar@0.2.8", "--to=xgrammar@0.2.9")
        self.assertIn("still-broken: ", self.rxcompat(*arguments).stdout)

    def test_what_both_sides_refuse_fails_the_run(self):
        for content in (UNIQUE, request(structured_outputs={"regex": "(a)\\1"})):
            move = self.move(content, OLD, NEW)
            self.assertEqual((move["change"], move["after"]["state"]), ("still-broken", "refused"))
            self.rxcompat("check", "a.json", "--from", OLD, "--to", NEW, status=1)

    def test_one_fault_for_another_is_changed(self):
        # outlines takes no bounds, and a length lets control characters in on xgrammar.
        schema = both({"type": "integer", "maximum": 5}, {"type": "string", "maxLength": 3})
        move = self.move(schema, "outlines", "xgrammar")
        self.assertEqual(move["change"], "changed")
        self.assertIn("'maximum'", move["mended"]["message"])
        self.assertEqual(move["added"]["witnesses"][0]["kind"], "broken-json")

    def test_a_new_refusal_is_worse_whatever_it_mends(self):
        move = self.move(UNIQUE, "xgrammar", "guidance")
        self.assertEqual((move["change"], move["after"]["state"]), ("worse", "refused"))
        self.assertNotIn("mended", move)

    def test_another_backend_under_auto_is_a_change(self):
        move = self.move(UUID, OLD, NEW)
        self.assertEqual(move["change"], "changed")
        self.assertRegex(move["before"]["target"], "/guidance@")
        self.assertRegex(move["after"]["target"], "/xgrammar@")
        output = self.rxcompat("check", "a.json", "--from", OLD, "--to", NEW).stdout
        self.assertRegex(output, "changed: was served by guidance .* now served by xgrammar")

    def test_a_field_that_is_no_longer_read_is_worse(self):
        move = self.move(request(guided_json=FLAG), OLD, NEW)
        self.assertEqual((move["change"], move["after"]["state"]), ("worse", "unconstrained"))
        self.assertEqual(self.move(request(guided_json=FLAG), NEW, OLD)["change"], "better")

    def test_a_tool_that_loses_its_enforcement_fails_the_run(self):
        # 0.11 holds a forced call to the tool's schema, and 0.35 only if the tool is strict.
        for choice in ("required", {"type": "function", "function": {"name": "t"}}):
            move = self.move(request(tools=[tool(FLAG)], tool_choice=choice), OLD, NEW)
            self.assertEqual(
                (move["change"], move["added"]["rule"]), ("worse", "unconstrained-tool")
            )
            self.rxcompat("check", "a.json", "--from", OLD, "--to", NEW, status=1)
        self.assertEqual(self.move(request(tools=[tool(FLAG)]), OLD, NEW)["change"], "same")
        self.rxcompat("check", "a.json", "--from", OLD, "--to", NEW)

    def test_a_tool_that_is_enforced_for_the_first_time_has_its_own_faults(self):
        move = self.move(request(tools=[tool(HALVES, strict=True)]), OLD, NEW)
        self.assertEqual((move["change"], move["before"]["state"]), ("changed", "unconstrained"))
        output = self.rxcompat("check", "a.json", "--from", OLD, "--to", NEW, status=1).stdout
        self.assertIn("error[ignored-keyword]", output)

    def test_what_is_not_judged_is_not_the_same(self):
        for length, change in ((0, "same"), (17 << 20, "unknown")):  # the second is past the limit
            grammar = request(structured_outputs={"grammar": 'root ::= "a" #'.ljust(length)})
            self.assertEqual(self.move(grammar, OLD, NEW)["change"], change)

    def test_the_same_is_counted_but_listed_only_on_request(self):
        self.assertEqual(self.move(FLAG, OLD, NEW)["change"], "same")
        arguments = ("check", "a.json", "--from", OLD, "--to", NEW)
        output = self.rxcompat(*arguments).stdout
        self.assertIn(": 1 same.\n", output)
        self.assertIn("no differences", output)
        self.assertNotIn("same: was", output)
        self.assertIn("same: was", self.rxcompat(*arguments, "--notes").stdout)

    def test_a_pattern_counts_towards_its_schema(self):
        schema = both(FLAG, {"type": "string", "pattern": "^(?=a)[a-z]+$"})
        move = self.move(schema, "guidance", "xgrammar")
        self.assertEqual((move["change"], move["before"]["state"]), ("changed", "refused"))
        self.assertEqual(move["added"]["rule"], "lookaround")

    def test_a_field_in_code_moves_although_it_names_its_own_dialect(self):
        source = (
            "from pydantic import BaseModel, Field\n"
            "class Pet(BaseModel):\n"
            "    a: str = Field(pattern='^[a-z]+$', max_length=3)\n"
        )
        move = self.move(source, "guidance", "xgrammar", "a.py")
        self.assertEqual((move["change"], move["name"]), ("worse", "Pet"))

    def test_a_suppressed_finding_is_not_hidden(self):
        schema = {**HALVES, "$comment": "rxcompat: ignore[ignored-keyword]"}
        self.assertEqual(self.move(schema, "guidance", "xgrammar")["change"], "worse")
        self.rxcompat("check", "a.json", "--from=guidance", "--to=xgrammar")

    def test_each_target_has_its_own_move(self):
        file = self.write("a.json", {"type": "array", "items": HALVES})
        moves = self.report(file, "--from=xgrammar", "--to=guidance,outlines")["migration"]
        self.assertEqual([move["change"] for move in moves], ["better", "still-broken"])

    def test_there_is_no_move_from_a_dialect_that_is_no_backend(self):
        self.assertNotIn("migration", self.report(self.write("a.json", HALVES), "--from=python"))

    def test_documents_have_it_too_and_keep_a_name_as_text(self):
        file = self.write("a.json", [{"name": "<b>|", "inputSchema": both(FLAG, HALVES)}])
        arguments = ("audit", file, "--from=xgrammar", "--to=guidance")
        for name, row in (
            ("text", r"better: tool '<b>\|': was served by xgrammar"),
            ("markdown", r"`<b>\\\|` \| better \| served by xgrammar .*could emit: `0\.\d+` \|\n"),
            ("html", r"&lt;b&gt;\|.*<b>better</b></td><td>served by xgrammar.*could emit"),
        ):
            with self.subTest(name):
                output = self.rxcompat(*arguments, "--format", name).stdout
                self.assertIn("From xgrammar@0.2.9 to guidance@1.9.1: 1 better.", output)
                self.assertRegex(output, row)


class AdviceTest(ProgramTest):
    def advice(self, schemas, *options):
        files = [self.write(f"{i}.json", schema) for i, schema in enumerate(schemas)]
        output = self.rxcompat("audit", *files, *options, "--format=json", "--fail-on=never").stdout
        return json.loads(output).get("recommendation")

    def test_it_is_for_the_newest_release(self):
        for targets in (f"{OLD},{NEW}", f"{NEW},{OLD}"):
            advice = self.advice([NAMED_KEYS], "--to", targets)
            self.assertEqual((advice["target"], advice["served"]), ("vllm@0.35/xgrammar@0.2.9", 1))

    def test_no_backend_is_advised_that_does_worse_than_auto(self):
        advice = self.advice([NAMED_KEYS, HALVES], "--to", NEW)
        self.assertEqual((advice["target"], advice["served"]), (NEW, 2))
        self.assertEqual(advice["flag"], "--structured-outputs-config.backend=auto")

    def test_no_flag_is_advised_that_only_ties_with_auto(self):
        output = self.rxcompat("audit", self.write("a.json", FLAG), "--to", NEW).stdout
        self.assertIn("the server needs no flag", output)
        self.assertNotIn("Start the server", output)

    def test_none_is_advised_that_serves_nothing(self):
        self.assertIsNone(self.advice([UNIQUE], "--to", NEW))
        output = self.rxcompat("audit", "0.json", "--to", NEW, status=1).stdout
        self.assertIn("No backend serves", output)
        self.assertNotIn("Start the server", output)

    def test_a_fault_counts_although_the_old_backend_had_it(self):
        advice = self.advice([HALVES], "--from=xgrammar@0.2.8", "--to=xgrammar,guidance")
        self.assertEqual(advice["target"], "guidance@1.9.1")
        self.assertEqual(advice["others"][0]["served"], 0)
