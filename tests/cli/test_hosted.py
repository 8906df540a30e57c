"""Hosted APIs as targets. The rules are those of a made-up service, so that these tests are about
how rules are applied, and not about what a vendor's documents say."""

import json

from support import ProgramTest

PROFILE = """
format_version: 1
name: acme
version: '2026-01-02'
kind: backend
evidence: documents
sources:
  guide: {kind: documentation, title: Guide, url: 'https://acme.example/guide', date: '2026-01-02'}
  bug: {kind: report, title: Bug 7, url: 'https://acme.example/7', date: '2025-11'}
readers:
  main: {like: ecma/main}
  plain: {like: re2/main}
contexts:
  regex: {action: reject, source: guide}
  schema: {reader: plain, match: search, source: guide}
loose_contexts:
  schema: {reader: plain, match: search, source: bug}
loose_keywords:
  source: bug
  cases:
    items: {if: type=array !items, fault: rejected, reason: no items, source: bug}
    subset: {only: [openapi, answer], rejects_all_but: type properties items, source: bug}
  limits:
    tools: {of: tools, max: 3, source: bug}
    name: {of: tool-name, characters: a-z_, first: a-z, max: 5, source: bug}
    member: {of: root-property-name, only: [tool], characters: a-z, source: bug}
keywords:
  source: guide
  checks_definitions: true
  cases:
    root: {if: type!=object, at: root-target, fault: rejected, reason: no object, source: guide}
    open:
      {if: type=object !additionalProperties=false, only: [json], fault: rejected, reason: open,
       source: guide}
    extra: {if: required>properties, fault: rejected, reason: undeclared, source: guide bug}
    bounds: {rejects: minimum x-mine, source: guide}
    rest: {enforces: type enum $ref anyOf properties required additionalProperties items pattern,
           source: guide}
  limits:
    depth: {of: depth, max: 2, source: guide}
    optional: {of: optional, max: 3, per: request, source: guide}
    values: {of: enum-values, max: 4, source: guide}
    long: {of: enum-characters, above: 1, max: 6, source: guide}
    loop: {of: recursion, only: [tool], source: guide}
    endless: {of: required-recursion, only: [answer], source: guide}
server:
  product: Acme
  answers_need_strict: true
  ignored_fields: [guided_json]
"""
TEXT = {"type": "string"}
ACME = ("--dialect-dir", "profiles", "--to", "acme")


def closed(**members):
    return {"type": "object", "properties": members, "additionalProperties": False}


def plain(**members):
    return {"type": "object", "properties": members}


def tool(schema, name="f", **more):
    return {"type": "function", "function": {"name": name, "parameters": schema, **more}}


def chat(**fields):
    return {"model": "m", "messages": [], **fields}


def answer(schema, **more):
    named = {"name": "n", "schema": schema, **more}
    return chat(response_format={"type": "json_schema", "json_schema": named})


class HostedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("profiles/acme.yaml", PROFILE)

    def check(self, document, *options, name="in.json"):
        return self.report(*ACME, *options, self.write(name, document))

    def errors(self, document, *options, **named):
        findings = self.check(document, *options, **named)["findings"]
        return sorted(f["reason"] for f in findings if f["severity"] == "error")


class Rules(HostedTest):
    def test_every_fault_is_listed_at_its_place(self):
        schema = {
            "type": "object",
            "properties": {"a": {"type": "array"}, "b": {"minimum": 1, "x-mine": 1}},
            "required": ["c"],
            "$defs": {"unused": {"type": "array"}},
        }
        self.assertCountEqual(
            [(f["pointer"], f["reason"]) for f in self.check(schema)["findings"]],
            [
                ("/type", "open"),
                ("/required", "undeclared"),
                ("/properties/a/type", "no items"),
                ("/properties/b/minimum", "'minimum' is not supported"),
                ("/properties/b/x-mine", "'x-mine' is not supported"),
                ("/$defs/unused/type", "no items"),
            ],
        )

    def test_the_root_is_seen_through_references(self):
        schema = {"$ref": "#/$defs/a", "$defs": {"a": {"type": "array"}}}
        self.assertEqual(self.errors(schema), ["no items", "no object"])
        self.assertEqual(self.errors(closed(a=TEXT)), [])

    def test_limits_hold_to_the_last_unit(self):
        def listing(*values):
            return closed(a={"enum": list(values)})

        for fits, exceeds, words in [
            (closed(a=closed(b=TEXT)), closed(a=closed(b=closed(c=TEXT))), "3 levels"),
            (listing(1, 2, 3, 4), listing(1, 2, 3, 4, 5), "5 values"),
            (listing("ééé", "abc"), listing("ééé", "abcd"), "7 characters"),
            (closed(a=TEXT, b=TEXT, c=TEXT), closed(a=TEXT, b=TEXT, c=TEXT, d=TEXT), "4 optional"),
        ]:
            with self.subTest(words):
                self.assertEqual(self.errors(fits), [])
                (reason,) = self.errors(exceeds)
                self.assertIn(words, reason)

    def test_recursion(self):
        loop = closed(a={"$ref": "#"})
        self.assertEqual(self.errors(loop), [])
        self.assertEqual(len(self.errors({**loop, "required": ["a"]})), 1)
        self.assertEqual(self.errors(chat(tools=[tool(loop)])), [])
        self.assertEqual(
            self.errors(chat(tools=[tool(loop, strict=True)])), ["a schema cannot be recursive"]
        )

    def test_what_code_builds_is_not_taken_to_be_missing(self):
        code = 'S = {"type": "object", "properties": {"a": {"type": "string"}}, %s}'
        for rest in "**rest", '"additionalProperties": extra':
            self.assertEqual(self.errors(code % rest, name="a.py"), [])
        self.assertEqual(self.errors(code % "", name="a.py"), ["open"])

    def test_a_rule_needs_a_known_source(self):
        for new, words in ("", "needs a 'source'"), (", source: blog", "not among the 'sources'"):
            self.write("profiles/acme.yaml", PROFILE.replace("x-mine, source: guide", "x" + new))
            self.assertIn(words, self.rxcompat("check", *ACME, "-e", "a", status=2).stderr)

    def test_an_extension_keeps_the_rules_of_every_mode(self):
        self.write(
            "profiles/later.yaml",
            "{format_version: 1, name: acme, version: '2027-01-01', extends: acme@2026-01-02,"
            " keywords: {cases: {root: null}}}",
        )
        self.assertEqual(self.errors({"type": "array"}), ["no items"])


class Requests(HostedTest):
    def test_strictness_chooses_the_rules(self):
        schema = {"type": "object", "properties": {"a": {"type": "array"}}}
        messages = chat(output_config={"format": {"type": "json_schema", "schema": schema}})
        for document in answer(schema), answer(schema, strict=False):
            self.assertEqual(self.errors(document), ["no items"])
        for document in answer(schema, strict=True), messages:
            self.assertEqual(self.errors(document), ["no items", "open"])

    def test_a_listed_tool_is_strict_only_on_request(self):
        listed = {"name": "f", "inputSchema": closed(a={"minimum": 1})}
        (note,) = self.check({"tools": [listed]})["findings"]
        self.assertEqual((note["rule"], note["severity"]), ("unconstrained-tool", "note"))
        self.assertEqual(len(self.errors({"tools": [{**listed, "strict": True}]})), 1)
        self.assertEqual(len(self.errors({"tools": [listed]}, "--tool-strict-level=parameter")), 1)

    def test_names(self):
        for name, count in ("a_bcd", 0), ("a_bcde", 1), ("_a", 1), ("a b", 1):
            self.assertEqual(len(self.errors(chat(tools=[tool(closed(), name)]))), count, name)
        self.assertEqual(len(self.errors(chat(tools=[tool(closed(A=TEXT))]))), 1)
        self.assertEqual(self.errors(chat(tools=[tool(closed(a=closed(B=TEXT)))])), [])

    def test_limits_on_a_request_are_said_once(self):
        pair = closed(a=TEXT, b=TEXT)
        self.assertEqual(self.errors(chat(tools=[tool(pair, name) for name in "abc"])), [])
        self.assertEqual(
            self.errors(chat(tools=[tool(pair, name) for name in "abcd"])),
            ["the request has 4 tools, and the limit is 3"],
        )
        self.assertEqual(
            self.errors(chat(tools=[tool(pair, name, strict=True) for name in "ab"])),
            ["the request has 4 optional properties, and the limit is 3"],
        )

    def test_a_long_list_of_tools_gets_one_warning(self):
        for names, count in ("abc", 0), ("abcde", 1):
            tools = [{"name": name, "inputSchema": closed()} for name in names]
            levels = [f["severity"] for f in self.check({"tools": tools})["findings"]]
            self.assertEqual(levels.count("warning"), count)

    def test_fields_of_other_servers(self):
        self.assertEqual(
            self.errors(chat(guided_json=closed())), ["its API has no field guided_json"]
        )
        self.assertEqual(len(self.errors(chat(guided_choice=["a"]))), 1)

    def test_gemini_in_every_spelling(self):
        schema = {"type": "OBJECT", "properties": {"a": {"type": "ARRAY"}}}
        python = "from google.genai import types\n%s"
        made = 'types.Schema(type=types.Type.OBJECT, properties={"a": types.Schema(type="ARRAY")})'
        script = 'import {Type} from "@google/genai";\nf({config: {responseSchema: %s}});'
        declared = [{"name": "f", "parameters": schema}]
        for name, document in [
            ("a.json", {"generationConfig": {"responseSchema": schema}}),
            ("a.json", {"generation_config": {"response_schema": schema}}),
            ("a.json", {"tools": [{"functionDeclarations": declared}]}),
            ("a.json", {"tools": [{"function_declarations": declared}]}),
            ("a.py", python % f"types.GenerateContentConfig(response_schema={schema})"),
            ("a.py", python % f"types.GenerateContentConfig(response_schema={made})"),
            ("a.py", python % f'types.FunctionDeclaration(name="f", parameters={made})'),
            ("a.ts", script % "{type: Type.OBJECT, properties: {a: {type: Type.ARRAY}}}"),
        ]:
            with self.subTest(document):
                self.assertEqual(self.errors(document, name=name), ["no items"])

    def test_the_field_says_which_notation(self):
        self.assertEqual(self.errors({"generationConfig": {"responseJsonSchema": closed()}}), [])
        self.assertEqual(
            self.errors({"generationConfig": {"responseSchema": closed()}}),
            ["'additionalProperties' is not supported"],
        )

    def test_capitals_are_not_clean_in_json_schema(self):
        (finding,) = self.check(closed(a={"type": "ARRAY"}))["findings"]
        self.assertEqual((finding["rule"], finding["severity"]), ("unproved", "warning"))

    def test_a_custom_tool_is_never_same(self):
        def verdicts(regex):
            form = {"type": "grammar", "syntax": "regex", "definition": regex}
            tools = [{"type": "custom", "name": "c", "format": form}]
            name = self.write("in.json", {"model": "m", "input": "", "tools": tools})
            return [r["verdict"] for r in self.entries("results", "--to=openai", name)[0]]

        self.assertEqual(verdicts("[a-c]+"), ["unknown"])
        self.assertEqual(verdicts("a(?=b)b"), ["rejected"])


class Vendors(HostedTest):
    """What the sources of the real profiles say."""

    def found(self, target, document, name="in.json"):
        findings = self.report("--to", target, self.write(name, document))["findings"]
        return [(f["severity"], f["reason"]) for f in findings if f["severity"] != "note"]

    def levels(self, *arguments):
        return [severity for severity, _ in self.found(*arguments)]

    def test_names_of_tools(self):
        for names, levels in [
            (["a-B_9", "x" * 128], []),
            (["a.b"], ["error"]),
            (["x" * 129], ["error"]),
            (["a", "b", "a"], ["error"]),
        ]:
            request = chat(tools=[{"name": name, "input_schema": closed()} for name in names])
            self.assertEqual(self.levels("anthropic", request), levels, names)
        listed = {"tools": [{"name": name, "inputSchema": closed()} for name in "aba"]}
        self.assertEqual(
            self.found("anthropic", listed), [("warning", "two tools have the name 'a'")]
        )

    def test_names_that_code_builds_are_not_taken_to_be_equal(self):
        one = '{"name": next(names), "input_schema": {"type": "object", "properties": {}}}'
        for code in f"create(model='m', messages=[], tools=[{one}, {one}])", f"T = [{one}, {one}]":
            self.assertEqual(self.found("anthropic", code, "a.py"), [])

    def test_number_of_tools(self):
        tools = [tool(closed(), f"f{i}") for i in range(129)]
        self.assertEqual(self.levels("openai", chat(tools=tools[1:])), [])
        self.assertEqual(self.levels("openai", chat(tools=tools)), ["error"])
        flat = [{"type": "function", **t["function"]} for t in tools]
        self.assertEqual(self.levels("openai", {"model": "m", "input": "", "tools": flat}), [])

    def test_a_format_needs_a_name(self):
        for name, levels in ({}, ["error"]), ({"name": ""}, ["error"]), ({"name": "n"}, []):
            inner = {"schema": closed(), "strict": True, **name}
            for request in [
                chat(response_format={"type": "json_schema", "json_schema": inner}),
                {"model": "m", "input": "", "text": {"format": {"type": "json_schema", **inner}}},
            ]:
                self.assertEqual(self.levels("openai", request), levels, request)

    def test_an_invalid_schema_is_never_clean(self):
        for member in [
            {"type": "str"},
            {"type": ["int", "null"]},
            {**TEXT, "required": True},
            {**TEXT, "enum": "a"},
            {**TEXT, "description": 1},
            {"type": "number", "minimum": "one"},
            {"type": "array", "items": "string"},
            {"anyOf": []},
            "string",
        ]:
            schema = {**closed(a=member), "required": ["a"]}
            listed = {"tools": [{"name": "f", "inputSchema": plain(a=member)}]}
            for target in "openai", "anthropic", "gemini":
                with self.subTest(member=member, target=target):
                    self.assertTrue(self.found(target, schema))
                    levels = self.levels(target, listed)
                    self.assertTrue(levels if target == "gemini" else "error" in levels)

    def test_values_that_only_look_invalid(self):
        counted = plain(a={"type": "ARRAY", "items": TEXT, "minItems": "1", "format": None})
        listed = {"tools": [{"name": "f", "inputSchema": counted}]}
        self.assertEqual(self.found("gemini", listed), [])
        built = '{"type": "object", "properties": {"a": {"type": kind}}, "required": [name]}'
        code = f'T = {{"name": "f", "input_schema": {built}}}'
        self.assertEqual(self.found("anthropic", code, "a.py"), [])

    def test_an_unknown_field_is_named(self):
        ((_, reason),) = self.found("gemini", {"tools": [{"name": "f", "inputSchema": closed()}]})
        self.assertIn("'additionalProperties'", reason)

    def test_an_allowed_pattern_cites_the_guide(self):
        schema = {**closed(a={**TEXT, "pattern": "^a$"}), "required": ["a"]}
        (result,) = self.entries("results", "--to=openai", self.write("in.json", schema))[0]
        self.assertEqual([s["kind"] for s in result["findings"][0]["sources"]], ["documentation"])


class Evidence(HostedTest):
    def test_an_allowed_pattern_is_unknown_and_passes(self):
        report = self.check(closed(a={**TEXT, "pattern": "^a$"}))
        (result,) = report["entries"][0]["results"]
        self.assertEqual((result["verdict"], result["evidence"]), ("unknown", "documents"))
        self.assertEqual([f["rule"] for f in result["findings"]], ["unmeasured"])
        self.assertEqual(report["constraints"][0]["results"][0]["evidence"], "documents")
        self.assertIn("rest on documents", self.rxcompat("check", *ACME, "in.json").stdout)

    def test_a_pattern_can_be_refused_where_it_is_not_enforced(self):
        schema = closed(a={**TEXT, "pattern": "a(?=b)"}, b={**TEXT, "pattern": "b"})
        refused, other = (
            e["results"][0] for e in self.check(chat(tools=[tool(schema)]))["entries"]
        )
        self.assertEqual(refused["verdict"], "rejected")
        self.assertEqual(refused["findings"][0]["sources"][0]["title"], "Bug 7")
        self.assertEqual(other["findings"], [])

    def test_findings_cite_their_sources(self):
        (finding,) = self.check({**closed(), "required": ["a"]})["findings"]
        self.assertEqual(
            [(s["kind"], s["date"]) for s in finding["sources"]],
            [("documentation", "2026-01-02"), ("report", "2025-11")],
        )
        for form in "text", "sarif":
            output = self.rxcompat("check", *ACME, "--format", form, "in.json", status=1).stdout
            self.assertIn("Guide (documentation, 2026-01-02) https://acme.example/guide", output)

    def test_dialects_tells_the_evidence(self):
        listed = json.loads(self.rxcompat("dialects", "--format=json").stdout)["dialects"]
        hosted = [d for d in listed if d["evidence"] == "documents"]
        self.assertEqual({d["name"] for d in hosted}, {"openai", "anthropic", "gemini"})
        self.assertTrue(all(d["sources"] for d in hosted))

    def test_verify_cannot_run_them(self):
        result = self.rxcompat("verify", "--to=openai", "-e", "a", status=2)
        self.assertIn("a hosted API cannot be run", result.stdout)

    def test_moves_both_ways(self):
        self.write("in.json", answer({"type": "object", "properties": {"a": TEXT}}, strict=True))
        for old, new, states in [
            ("vllm/auto", "acme", ("served", "refused")),
            ("acme", "vllm/auto", ("refused", "served")),
        ]:
            report = self.report(*ACME[:2], "--from", old, "--to", new, "in.json")
            (move,) = report["migration"]
            self.assertEqual((move["before"]["state"], move["after"]["state"]), states)

    def test_a_lock_holds_a_refusal(self):
        self.write("in.json", closed(a={"minimum": 1}))
        self.rxcompat("check", *ACME, "in.json", status=1)
        self.rxcompat("lock", *ACME, "in.json")
        self.rxcompat("check", *ACME, "in.json")
