"""llama.cpp and Ollama, as their users meet them.

What each does is from the real programs: llama.cpp b6170, b9222 and b12651, and Ollama 0.24.
"""

import json
import re

from test_requests import PLAIN, RequestTest, answer, chat, said, tool

OLD, CONDA, NEW = (f"--to=llama.cpp@{build}" for build in ("b6170", "b9222", "b12651"))
OLLAMA = "--to=ollama@0.24"


def member(schema):
    return {**PLAIN, "properties": {"v": schema}, "required": ["v"]}


def string(pattern):
    return member({"type": "string", "pattern": pattern})


def faults(report):
    return [rule for rule, severity in said(report) if severity != "note"]


class PatternTest(RequestTest):
    def result(self, pattern, *options):
        ((result,),) = self.entries("results", "--context=schema", "-e", pattern, *options)
        return result

    def test_each_build_fails_in_its_own_way(self):
        verdicts = {
            "^[0-9]{2}$": ["same", "same", "same"],
            r"^\d{2}$": ["rejected", "rejected", "wider"],
            "[0-9]{2}": ["rejected", "rejected", "wider"],
            "^(?:ab)+$": ["rejected", "same", "same"],
            r'^[^é"\\\x00-\x1f]$': ["narrower"] * 3,  # É starts with the same byte.
            r'^[^e"\\\x00-\x1f]$': ["same"] * 3,
            "^a.$": ["broken-json"] * 3,
        }
        for pattern, expected in verdicts.items():
            found = [self.result(pattern, target)["verdict"] for target in (OLD, CONDA, NEW)]
            self.assertEqual(found, expected, pattern)

    def test_what_follows_a_loop_lets_the_parts_of_a_character_through(self):
        for last, verdict in {"é": "same", "e": "narrower"}.items():
            pattern = rf'^[^é"\\\x00-\x1f]*{last}$'
            self.assertEqual(self.result(pattern, CONDA)["verdict"], verdict, pattern)

    def test_a_count_of_zero_reaches_past_a_skipped_group(self):
        for pattern, is_rejected in {r"^\d(?=a){0}$": False, r"^\d(?=a)b{0}$": True}.items():
            verdict = self.result(pattern, CONDA)["verdict"]
            self.assertEqual(verdict == "rejected", is_rejected, pattern)

    def test_only_one_build_runs_without_the_grammar_that_it_cannot_parse(self):
        for target, runs in {OLD: False, CONDA: True, OLLAMA: False}.items():
            (finding,) = self.result(r"^\d$", target)["findings"]
            self.assertEqual(finding["rule"], "unparsed-grammar")
            self.assertEqual("no constraint" in finding["message"], runs, target)

    def test_a_regex_by_itself_is_sent_to_a_schema(self):
        output = self.rxcompat("check", "-e", "[0-9]+", NEW, status=1).stdout
        self.assertIn("takes no regex by itself", output)
        self.assertIn("--context schema", output)

    def test_a_fix_serves_every_build_and_keeps_the_meaning(self):
        self.write("s.json", string(r"^\d{4}-(?:\w|\-)$"))
        self.rxcompat("fix", "s.json", OLD, CONDA, NEW, OLLAMA)
        fixed = json.loads((self.directory / "s.json").read_text())["properties"]["v"]["pattern"]
        self.assertNotRegex(fixed, r"\\[dw]|\(\?")
        for text, matches in {"2024-a": 1, "2024--": 1, "2024-_": 1, "2024-é": 0}.items():
            self.assertEqual(bool(re.search(fixed, text)), matches, text)
        self.rxcompat("check", "s.json", OLD, CONDA, NEW, OLLAMA)


class KeywordTest(RequestTest):
    def test_bounds_hold_for_integers_only(self):
        for kind, expected in {"integer": [], "number": ["ignored-keyword"]}.items():
            report = self.judge(member({"type": kind, "minimum": 3}), NEW)
            self.assertEqual(faults(report), expected, kind)

    def test_a_long_string_breaks_the_grammar_or_loses_its_limit(self):
        schema = member({"type": "string", "maxLength": 4096})
        expected = {OLD: [], CONDA: ["unparsed-grammar"], NEW: ["ignored-keyword"]}
        for target, rules in expected.items():
            self.assertEqual(faults(self.judge(schema, target)), rules, target)

    def test_ollama_cuts_a_long_grammar_off(self):
        safe = {"type": "integer", "minimum": 1 - 2**53, "maximum": 2**53 - 1}
        # The real program takes five of these, and not six.
        for count, rules in {3: [], 6: ["unproved"], 8: ["unparsed-grammar"]}.items():
            schema = {**PLAIN, "properties": {f"n{index}": safe for index in range(count)}}
            self.assertEqual(faults(self.judge(schema, OLLAMA)), rules, count)
            self.assertEqual(faults(self.judge(schema, CONDA)), [])

    def test_a_long_schema_gets_more_room_on_ollama(self):
        members = {f"a_rather_long_name_{index}": {"type": "boolean"} for index in range(300)}
        schema = {**PLAIN, "properties": members}
        self.assertNotEqual(faults(self.judge(schema, OLLAMA)), [])
        self.assertEqual(faults(self.judge({**schema, "description": "a" * 30000}, OLLAMA)), [])


class RequestsTest(RequestTest):
    def test_one_tool_takes_the_grammar_from_all(self):
        body = chat(tool("good", PLAIN, False), tool("bad", string(r"^\d$"), False))
        results = [item["results"][0] for item in self.judge(body, CONDA)["constraints"]]
        self.assertEqual([result["runs_unconstrained"] for result in results], [True, True])

    def test_a_field_of_another_server_is_ignored(self):
        body = chat(structured_outputs={"json": PLAIN})
        for target in (NEW, OLLAMA):
            self.assertEqual(faults(self.judge(body, target)), ["ignored-field"], target)

    def test_so_is_one_outside_a_whole_request(self):
        ignoring = {"guided_json": [NEW, OLLAMA], "json_schema": [OLLAMA]}
        for field, targets in ignoring.items():
            for target in (NEW, OLLAMA):
                report = self.judge(f"ask(extra_body={ {field: PLAIN} })", target, name="app.py")
                self.assertEqual(faults(report), ["ignored-field"] * (target in targets), field)

    def test_a_schema_in_the_wrong_place_is_ignored(self):
        beside_object = chat(response_format={**answer(PLAIN), "type": "json_object"})
        for target in (OLD, CONDA, NEW, OLLAMA, "--to=vllm"):
            self.assertIn("ignored-field", faults(self.judge(beside_object, target)), target)
        for body in (chat(response_format=PLAIN), chat(options={"format": PLAIN})):
            self.assertEqual(faults(self.judge(body, OLLAMA)), ["ignored-field"], body)

    def test_a_schema_for_the_answer_leaves_no_room_for_a_call(self):
        body = chat(tool("f", PLAIN, False), response_format=answer(PLAIN))
        for target in (CONDA, NEW):
            self.assertEqual(faults(self.judge(body, target)), ["unconstrained-tool"], target)
        self.assertIn("cannot call", self.rxcompat("check", "r.json", OLLAMA, status=1).stdout)

    def test_tools_that_spell_a_reference_alike_share_its_schema(self):
        def referring(target):
            return {**PLAIN, "properties": {"a": target, "b": {"$ref": "#/properties/a"}}}

        number = {"type": "integer"}
        others = {"boolean": ["broken-keyword"], "integer": []}
        for kind, rules in others.items():
            schemas = {"f": referring(number), "g": referring({"type": kind, "title": "B"})}
            listing = [{"name": name, "inputSchema": each} for name, each in schemas.items()]
            for body in (chat(*map(tool, schemas, schemas.values())), {"tools": listing}):
                self.assertEqual(faults(self.judge(body, NEW)), rules, body)
                self.assertEqual(faults(self.judge(body)), [])

    def test_ollama_drops_what_its_types_for_tools_lack(self):
        body = chat(tool("f", member({"type": "integer", "minimum": 1}), False))
        self.assertEqual(faults(self.judge(body, OLLAMA)), ["hidden-keyword"])
        self.assertEqual(faults(self.judge(chat(tool("f", PLAIN, False)), OLLAMA)), [])

    def test_the_format_of_a_python_call_is_its_schema(self):
        code = f"import ollama\nollama.chat(model='m', messages=[], format={string('a+')!r})\n"
        self.assertEqual(faults(self.judge(code, OLLAMA, name="app.py")), ["whole-match"])


class MoveTest(RequestTest):
    def test_a_tool_that_is_not_strict_loses_its_grammar_on_vllm(self):
        for strict, expected in {False: ["unconstrained-tool"], True: []}.items():
            body = chat(tool("f", member({"type": "boolean"}), strict))
            report = self.judge(body, "--from=llama.cpp@b12651")
            self.assertEqual(faults(report), expected, strict)

    def test_the_own_field_of_llama_cpp_is_ignored_by_vllm(self):
        for body in (chat(json_schema=PLAIN), {"prompt": "", "n_predict": 9, "json_schema": PLAIN}):
            self.assertEqual(faults(self.judge(body, "--from=llama.cpp")), ["ignored-field"], body)

    def test_a_call_to_ollama_goes_to_vllm_only_after_a_move(self):
        for schema in (repr(PLAIN), "Model.model_json_schema()"):
            code = f"from ollama import chat\nchat(model='m', messages=[], format={schema})\n"
            self.assertEqual(faults(self.judge(code, name="app.py")), [], schema)
            self.assertEqual(faults(self.judge(code, OLLAMA, name="app.py")), [], schema)
            moved = self.judge(code, "--from=ollama", name="app.py")
            self.assertEqual(faults(moved), ["ignored-field"], schema)
            output = self.rxcompat("check", ".", "--from=ollama", "--to=vllm", status=1).stdout
            self.assertIn("now unconstrained on vLLM", output)


class TargetTest(RequestTest):
    def test_the_client_package_does_not_pin_the_server(self):
        pins = self.write("r.txt", "ollama==0.4.7\nxgrammar==0.2.3\n")
        self.write("s.json", PLAIN)
        result = self.rxcompat("check", "s.json", "--pins", pins, "--to=ollama")
        self.assertEqual(result.stderr, "")

    def test_an_audit_ranks_it_beside_other_backends(self):
        self.write("r.json", chat(response_format=answer(string("^[0-9]+$|^x$"))))
        self.write("q.json", chat(response_format=answer(member({"type": "number", "minimum": 3}))))
        output = self.rxcompat("audit", ".", NEW, "--to=guidance", status=1).stdout
        self.assertIn("The best single backend is guidance", output)
        self.assertNotIn("vLLM", self.rxcompat("audit", self.write("p.json", PLAIN), NEW).stdout)

    def test_a_lock_keeps_the_build(self):
        self.write("s.json", string(r"^\d$"))
        self.rxcompat("lock", "s.json", CONDA)
        self.assertIn("llama.cpp@b9222", (self.directory / "rxcompat.lock").read_text())
        self.rxcompat("lock", "--check")
