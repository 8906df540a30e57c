"""Whole requests: how they are read, and what is said of them.

test_recorded_requests.py has what vLLM does with them.
"""

import json

from support import ProgramTest

LATEST = "--to=vllm@0.36"
PLAIN = {"type": "object", "properties": {"n": {"type": "integer"}}, "additionalProperties": False}
STEP = {**PLAIN, "properties": {"n": {"type": "number", "multipleOf": 0.5}}}
BACKREFERENCE = {**PLAIN, "properties": {"s": {"type": "string", "pattern": "^(a)\\1$"}}}


def tool(name, schema, strict=True):
    return {"type": "function", "function": {"name": name, "parameters": schema, "strict": strict}}


def chat(*tools, **fields):
    return {"model": "m", "messages": [], **({"tools": list(tools)} if tools else {}), **fields}


def answer(schema):
    return {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}


def said(report):
    found = report["findings"] + [
        finding
        for pattern in report["entries"]
        for result in pattern["results"]
        for finding in result["findings"]
    ]
    return sorted((finding["rule"], finding["severity"]) for finding in found)


def backends(report):
    return [
        item["results"][0]["target"].split("/")[1].split("@")[0] for item in report["constraints"]
    ]


class RequestTest(ProgramTest):
    def judge(self, body, *options, name="r.json"):
        self.write(name, body)
        has_target = any(option.startswith("--to=") for option in options)
        return self.report(name, *options, *([] if has_target else [LATEST]))


class ToolTest(RequestTest):
    def test_a_tag_skips_the_checks_that_would_fall_back(self):
        report = self.judge(chat(tool("f", STEP)))
        self.assertEqual(
            (said(report), backends(report)), ([("ignored-keyword", "error")], ["xgrammar"])
        )

    def test_one_tool_takes_the_others_to_another_backend(self):
        body = chat(tool("f", PLAIN), tool("g", STEP), tool_choice="required")
        report = self.judge(body, "--tool-parser=pythonic", "--to=vllm@0.33")
        self.assertEqual((said(report), backends(report)), ([], ["guidance"] * 2))
        output = self.rxcompat("check", "r.json", "--tool-parser=pythonic", LATEST).stdout
        self.assertIn("gives 1 request to guidance", output)
        self.assertIn("in the tool 'g'", output)

    def test_the_tools_of_a_request_are_ranked_as_one(self):
        self.write("r.json", chat(tool("f", PLAIN), tool("g", PLAIN)))
        self.assertIn("serves 1 of 1 request", self.rxcompat("audit", "r.json", LATEST).stdout)

    def test_a_refused_tool_fails_the_others_with_one_finding(self):
        report = self.judge(chat(tool("a", PLAIN), tool("bad", BACKREFERENCE), tool("c", PLAIN)))
        self.assertEqual(
            [item["results"][0]["accepted"] for item in report["constraints"]], [False] * 3
        )
        (finding,) = (item for item in report["findings"] if item["rule"] == "refused-request")
        self.assertIn("'bad'", finding["reason"])

    def test_a_loose_tool_is_a_note_and_is_counted(self):
        invalid = {**PLAIN, "properties": {"s": {"type": "string", "pattern": "("}}}
        report = self.judge(chat(tool("f", BACKREFERENCE, False), tool("g", invalid, None)))
        self.assertEqual(said(report), [("unconstrained-tool", "note")])
        self.assertEqual(report["not_judged"]["unconstrained_tools"], 2)
        self.assertIn(
            "2 tools that nothing constrains", self.rxcompat("check", "r.json", LATEST).stdout
        )

    def test_strict_that_is_not_honoured_is_a_warning(self):
        beside = {**tool("f", PLAIN, None), "strict": True}
        for body, parser in ((chat(tool("f", PLAIN)), "pythonic"), (chat(beside), "hermes")):
            report = self.judge(body, f"--tool-parser={parser}")
            self.assertEqual(said(report), [("unconstrained-tool", "warning")])

    def test_a_strict_tool_that_cannot_be_called_is_a_note(self):
        report = self.judge(chat(tool("f", STEP), tool_choice="none"))
        self.assertEqual(said(report), [("unconstrained-tool", "note")])

    def test_a_bare_tool_is_judged_as_if_enforced(self):
        listing = {"tools": [{"name": "f", "inputSchema": STEP}]}
        self.assertEqual(said(self.judge(listing)), [("ignored-keyword", "error")])
        self.assertEqual(backends(self.judge(listing, "--tool-parser=gemma4")), ["guidance"])

    def test_a_bare_backend_judges_every_tool(self):
        report = self.judge(chat(tool("f", STEP, False)), "--to=xgrammar")
        self.assertEqual(said(report), [("ignored-keyword", "error")])
        self.assertNotIn("assumed_tool_parser", report)

    def test_clashing_definitions_are_named(self):
        first, second = ({**PLAIN, "$defs": {"Item": {"type": t}}} for t in ("integer", "string"))
        body = chat(tool("f", first), tool("g", second), tool_choice="required")
        (finding,) = self.judge(body, "--tool-parser=xlam")["findings"]
        self.assertIn("'f' and 'g' define 'Item'", finding["reason"])

    def test_a_reference_to_the_root_leads_to_the_list_of_calls(self):
        tree = {**PLAIN, "properties": {"child": {"$ref": "#"}}}
        body = chat(tool("f", tree), tool_choice="required")
        self.assertEqual(
            said(self.judge(body, "--tool-parser=xlam")), [("broken-keyword", "error")]
        )
        self.assertEqual(said(self.judge(body)), [])

    def test_a_discarded_answer_is_an_error_unless_a_call_is_forced(self):
        body = chat(tool("f", PLAIN), response_format=answer(PLAIN))
        self.assertEqual(said(self.judge(body, "--to=vllm@0.24")), [("ignored-field", "error")])
        self.assertEqual(said(self.judge(body)), [])
        forced = {**body, "tool_choice": "required"}
        self.assertEqual(said(self.judge(forced)), [("ignored-field", "note")])

    def test_arguments_in_xml_are_not_called_clean_nor_broken_json(self):
        quoted = {**PLAIN, "properties": {"s": {"type": "string", "pattern": '^a"$'}}}
        report = self.judge(chat(tool("f", quoted)), "--tool-parser=qwen3_coder")
        self.assertEqual(said(report), [("not-analysable", "note")])
        self.assertEqual(report["entries"][0]["results"][0]["verdict"], "unknown")
        self.assertEqual(report["not_judged"]["tools_in_other_syntax"], 1)

    def test_releases_before_tags_constrain_only_forced_calls(self):
        for release in ("0.11", "0.11.2", "0.12", "0.17"):
            target = f"--to=vllm@{release}"
            report = self.judge(chat(tool("f", STEP)), target)
            self.assertEqual(said(report), [("unconstrained-tool", "warning")])
            report = self.judge(chat(tool("f", STEP, False), tool_choice="required"), target)
            self.assertEqual(backends(report), ["guidance"])

    def test_thousands_of_tools_give_one_finding_for_each_cause(self):
        shared = {**PLAIN, "properties": {"a": {"$ref": "#/$defs/A"}}, "$defs": {"A": PLAIN}}
        body = chat(
            *(tool(f"f{n}", shared, n % 2 == 0) for n in range(5000)), tool_choice="required"
        )
        self.assertEqual(said(self.judge(body)), [("unconstrained-tool", "note")])
        self.assertEqual(said(self.judge(body, "--tool-parser=xlam")), [])

    def test_references_between_tools_end_at_a_limit(self):
        def linked(n):
            links = {f"p{m}": {"$ref": f"#/$defs/A{m % 1500}"} for m in (2 * n, 2 * n + 1)}
            own = {f"A{n}": {**PLAIN, "properties": links}}
            return tool(f"f{n}", {**PLAIN, "properties": links, "$defs": own})

        body = chat(*map(linked, range(1500)), tool_choice="required")
        self.assertIn(("unproved", "warning"), said(self.judge(body, "--tool-parser=xlam")))


class FieldTest(RequestTest):
    def test_a_field_that_is_not_read_gets_a_suggestion(self):
        for fields, meant in (
            ({"guided_grammer": 'root ::= "a"'}, "structured_outputs.grammar"),
            ({"regex": "a+"}, "structured_outputs.regex"),
            ({"guided_json": True}, "structured_outputs.json"),
            ({"response_fromat": answer(PLAIN)}, "response_format"),
            ({"structured_outputs": {"jsno": PLAIN}}, "structured_outputs.json"),
        ):
            with self.subTest(meant):
                (finding,) = self.judge(chat(**fields))["findings"]
                self.assertEqual(finding["severity"], "error")
                self.assertIn(f"did you mean '{meant}'", finding["help"])

    def test_a_schema_that_is_never_read_is_not_called_enforced(self):
        def keyed(key):
            return {"type": "function", "function": {"name": "f", "strict": True, key: STEP}}

        functions = [{"name": name, "parameters": STEP} for name in "fg"]
        for body, meant in (
            (chat(tool=[tool("f", STEP), tool("g", STEP)]), "tools"),
            (chat(keyed("input_schema")), "parameters"),
            (chat(keyed("schema")), "parameters"),
            (chat(keyed("paramters")), "parameters"),
            (
                chat({**keyed("x"), "function": {"name": "f"}, "parameters": STEP}),
                "function.parameters",
            ),
            (chat(functions=functions), "tools"),
        ):
            for name, text in (("r.json", body), ("a.py", f"body = {body!r}")):
                with self.subTest(text):
                    report = self.judge(text, name=name)
                    self.assertEqual(said(report), [("ignored-field", "error")])
                    self.assertIn(f"'{meant}'", report["findings"][0]["help"])

    def test_a_switch_of_tools_that_is_never_read_is_a_warning(self):
        misspelt = {
            "type": "function",
            "function": {"name": "f", "stirct": True, "parameters": PLAIN},
        }
        for body in (chat(misspelt), chat(tool("f", PLAIN), function_call={"name": "f"})):
            self.assertIn(("ignored-field", "warning"), said(self.judge(body)))

    def test_a_tool_that_is_not_listed_is_named(self):
        for name, advice in (("get_wether", "did you mean 'get_weather'"), ("zz", "'get_weather'")):
            choice = {"type": "function", "function": {"name": name}}
            (finding,) = self.judge(chat(tool("get_weather", PLAIN), tool_choice=choice))[
                "findings"
            ]
            self.assertIn(f"no tool '{name}'", finding["message"])
            self.assertIn(advice, finding["help"])

    def test_a_tool_that_anthropic_runs_tells_the_api(self):
        search = {"type": "web_search_20250305", "name": "web_search"}
        (finding,) = self.judge(chat(search))["findings"]
        self.assertIn("input_schema", finding["help"])

    def test_a_call_to_ollama_has_its_schema_judged_alone(self):
        for name, code in (
            ("a.py", f"client.chat(model=m, messages=h, format={BACKREFERENCE!r})"),
            ("a.ts", f"ollama.chat({{model, messages, format: {json.dumps(BACKREFERENCE)}}})"),
        ):
            self.assertEqual(said(self.judge(code, name=name)), said(self.judge(BACKREFERENCE)))
        self.assertEqual(said(self.judge(chat(format=PLAIN))), [("ignored-field", "error")])

    def test_an_option_in_a_request_has_no_effect(self):
        options = {"json": PLAIN, "whitespace_pattern": " ?", "disable_any_whitespace": False}
        report = self.judge(chat(structured_outputs=options))
        self.assertEqual(said(report), [("ignored-field", "warning")])

    def test_other_files_with_such_keys_are_left_alone(self):
        for body in (
            {"model": "m", "prompt": "p", "structured_output": True, "response_format": "json"},
            {"model": "m", "prompt": "p", "tools": ["search"], "format": "markdown"},
            {"messages": [], "tools": [{"name": "search"}], "tool_choice": "any"},
            chat(response_format={"type": "text"}, guided_json=None),
        ):
            self.write("d/r.json", body)
            self.write("d/s.json", PLAIN)
            self.assertEqual(said(self.report("d", LATEST)), [], body)

    def test_what_both_releases_refuse_is_an_error(self):
        report = self.judge(STEP, "--from=vllm@0.24/xgrammar", "--to=vllm@0.36/xgrammar")
        self.assertIn(("unsupported-keyword", "error"), said(report))


class SourceTest(RequestTest):
    TOOLS = f"TOOLS = {[tool('f', STEP)]!r}\n"

    def call(self, arguments):
        return f"client.chat.completions.create(model=m, messages=history, {arguments})\n"

    def test_a_constant_is_judged_in_the_request_that_uses_it(self):
        code = self.TOOLS + self.call("tools=TOOLS, tool_choice='none'")
        self.assertEqual(said(self.judge(code, name="a.py")), [("unconstrained-tool", "note")])

    def test_each_different_request_counts_and_equal_ones_count_once(self):
        code = (
            self.TOOLS + self.call("tools=TOOLS, tool_choice='none'") + self.call("tools=TOOLS") * 3
        )
        report = self.judge(code, name="a.py")
        self.assertEqual(
            said(report), [("ignored-keyword", "error"), ("unconstrained-tool", "note")]
        )
        self.assertEqual(len(report["constraints"]), 2)

    def test_a_choice_made_at_run_time_is_taken_to_enforce(self):
        literal = "body = {'model': m, 'messages': [], 'tools': TOOLS}\nbody['tool_choice'] = c\n"
        for code in (
            self.call("tools=TOOLS, tool_choice=c"),
            self.call("tools=TOOLS, **more"),
            literal,
        ):
            report = self.judge(self.TOOLS + code, "--tool-parser=pythonic", name="a.py")
            self.assertEqual((said(report), backends(report)), ([], ["guidance"]), code)

    def test_a_flat_format_is_found_around_a_schema_built_at_run_time(self):
        flat = "response_format={'type': 'json_schema', 'schema': Model.model_json_schema()}"
        self.assertEqual(
            said(self.judge(self.call(flat), name="a.py")), [("refused-request", "error")]
        )

    def test_what_may_be_there_unseen_is_not_missed(self):
        code = self.TOOLS + self.call("response_format={'type': 'json_schema', **rest}")
        code += self.call("tool_choice='required', **more")
        code += self.call("extra_body={'structured_outputs': {'json': a, 'regex': b}}")
        self.assertNotIn("refused-request", dict(said(self.judge(code, name="a.py"))))

    def test_a_short_name_that_a_wrapper_passes_on_is_no_field(self):
        code = self.TOOLS + "generate(model=m, prompt=p, grammar=grammar)\n"
        self.assertNotIn("ignored-field", dict(said(self.judge(code, name="a.py"))))
        code = self.call("extra_body={'grammar': grammar}")
        self.assertEqual(said(self.judge(code, name="a.py")), [("ignored-field", "error")])

    def test_javascript_is_read_alike(self):
        code = f"const tools = {json.dumps([tool('f', STEP, False)])};\n"
        code += "await client.chat.completions.create({model, messages, tools});\n"
        self.assertEqual(said(self.judge(code, name="a.ts")), [("unconstrained-tool", "note")])

    def test_a_yaml_alias_is_judged_in_each_request(self):
        tools = json.dumps([tool("f", STEP)])
        text = f"- {{model: m, messages: [], tool_choice: none, tools: &t {tools}}}\n"
        text += "- {model: m, messages: [], tools: *t}\n"
        self.assertIn(("ignored-keyword", "error"), said(self.judge(text, name="a.yaml")))


class ChangedValueTest(RequestTest):
    F = repr(tool("f", STEP))
    JS_F = json.dumps(tool("f", STEP))
    PY = "create(model=m, messages=h, %s)\n"
    JS = "create({model, messages, %s});\n"
    IGNORED = ("ignored-keyword", "error")

    def test_what_is_filled_later_is_not_refused_and_its_tools_are_judged(self):
        named = "tool_choice={'type': 'function', 'function': {'name': 'g'}}"
        required = self.PY % "tools=t, tool_choice='required'"
        js_required = self.JS % "tools: t, tool_choice: 'required'"
        body = "{'model': m, 'messages': [], 'tool_choice': 'required', 'tools': []}"
        for name, code in (
            ("a.py", f"t = []\nt.append({self.F})\n{required}"),
            ("a.py", f"t = []\nu = t\nu.extend([{self.F}])\n{required}"),
            ("a.py", f"t = []\nfill(t, {self.F})\n{required}"),
            ("a.py", f"t = [{self.F}]\nt.append(g)\n" + self.PY % f"tools=t, {named}"),
            ("a.py", f"def f():\n b = {body}\n b['tools'].append({self.F})\n"),
            ("a.py", f"b = {body}\nb['tools'] = [{self.F}]\n"),
            ("a.py", f"b = {body}\nb.update(tools=[{self.F}])\n"),
            ("a.ts", f"const t: T[] = [];\nt.push({self.JS_F});\n{js_required}"),
            ("a.ts", f"const b = {body};\nb.tools.push({self.JS_F});\n"),
            ("a.ts", f"const b = {body};\nb.tools = [{self.JS_F}];\n"),
            ("a.ts", f"const b = {body};\nObject.assign(b, {{tools: [{self.JS_F}]}});\n"),
        ):
            with self.subTest(code):
                self.assertEqual(said(self.judge(code, name=name)), [self.IGNORED])

    def test_options_that_are_filled_later_are_not_refused(self):
        for code in (
            "e = {'structured_outputs': {}}\ne['structured_outputs']['regex'] = 'a+'\n",
            "c = []\nc.append(x)\ne = {'structured_outputs': {'choice': c}}\n",
        ):
            self.assertEqual(said(self.judge(code + self.PY % "extra_body=e", name="a.py")), [])

    def test_a_change_elsewhere_hides_no_refusal(self):
        code = "b = {'model': m, 'messages': [], 'tool_choice': 'required', 'tools': []}\n"
        code += "b['messages'].append(x)\nb['stream'] = True\n"
        for name in ("a.py", "a.js"):
            report = self.judge(("const " if name == "a.js" else "") + code, name=name)
            self.assertEqual(said(report), [("refused-request", "error")])

    def test_tools_built_at_run_time_are_counted(self):
        for name, code in (
            ("a.py", "t = []\nt.append(x)\n" + self.PY % "tools=t"),
            ("a.py", self.PY % "tools=[make()]"),
            ("a.ts", "const t = [];\nt.push(x);\n" + self.JS % "tools: t, tool_choice: 'auto'"),
        ):
            self.write(name, code)
            self.assertRegex(self.rxcompat("check", name, LATEST).stdout, "1 .*built at run time")

    def test_a_part_of_a_schema_that_is_filled_later_is_counted(self):
        schema = "s = {'type': 'object', 'properties': {'a': {'enum': ['x']}}}\n"
        for change in ("s['properties']['a']['enum'].append(x)", "s['properties']['b'] = b"):
            self.write("a.py", schema + change)
            self.assertRegex(self.rxcompat("check", "a.py", LATEST).stdout, "1 .*built at run time")

    def test_a_required_member_may_be_declared_later(self):
        code = "s = {'type': 'object', 'properties': {'b': {}}, 'required': ['a']}\n"
        self.assertTrue(self.report(self.write("a.py", code))["findings"])
        self.write("a.py", code + "s['properties'][name] = field")
        self.assertNotIn("required", [f.get("keyword") for f in self.report("a.py")["findings"]])

    def test_a_tool_with_a_use_that_is_not_seen_is_also_judged_alone(self):
        py = f"F = {self.F}\nT = [F]\n" + self.PY % "tools=T, tool_choice='none'"
        js = f"const F = {self.JS_F};\nconst T = [F];\n" + self.JS % "tools: T, tool_choice: 'none'"
        for name, code, is_unseen in (
            ("a.py", py + "n = len(T)", False),
            ("a.py", py + self.PY % "tools=T + more", True),
            ("a.py", py + self.PY % "tools=[*T, g]", True),
            ("a.py", py + "ask(h, T)", True),
            ("a.py", py + "ask(h, tools=[F])", True),
            ("a.py", py + "__all__ = ['T']", True),
            ("a.ts", js + "n = T.length", False),
            ("a.ts", js + self.JS % "tools: [...T, g]", True),
            ("a.ts", js + "ask(h, T)", True),
            ("a.ts", "export " + js, True),
        ):
            with self.subTest(code):
                self.assertEqual(self.IGNORED in said(self.judge(code, name=name)), is_unseen)


class SettingTest(RequestTest):
    def test_the_assumed_parser_is_said_once(self):
        report = self.judge(chat(tool("f", PLAIN), tool("g", PLAIN)))
        self.assertEqual(report["assumed_tool_parser"], "hermes")
        self.assertEqual(self.rxcompat("check", "r.json", LATEST).stdout.count("hermes"), 1)
        self.assertNotIn(
            "assumed_tool_parser", self.report("r.json", LATEST, "--tool-parser=hermes")
        )

    def test_settings_with_which_no_server_starts_are_errors(self):
        self.write("r.json", PLAIN)
        for options, text in (
            ((LATEST, "--tool-parser=hermez"), "did you mean 'hermes'"),
            (("--to=xgrammar", "--tool-parser=hermez"), "did you mean 'hermes'"),
            (("--to=vllm@0.11", "--tool-parser=gemma4"), "vLLM 0.11 has no tool parser"),
            (("--to=vllm@0.24", "--tool-strict-level=parameter"), "no strict levels"),
            ((LATEST, "--server-option=disable_any_whitespace"), "when its backend is auto"),
            (("--to=vllm/guidance", "--server-option=disable_any_whitespaces"), "did you mean"),
        ):
            for operand in ("r.json", "--regex=a"):
                self.assertIn(text, self.rxcompat("check", operand, *options, status=2).stderr)

    def test_the_configuration_has_the_same_keys(self):
        self.write(".rxcompat.yaml", "tool-parser: hermes\ntool-strict-level: parameter")
        report = self.judge(chat(tool("f", STEP, False)))
        self.assertEqual(said(report), [("ignored-keyword", "error")])
        self.write(".rxcompat.yaml", "server-options: [disable_additional_properties]")
        report = self.judge(
            {"type": "object", "properties": PLAIN["properties"]}, "--to=vllm/guidance"
        )
        self.assertEqual(said(report), [("closed-object", "note")])

    def test_a_lock_keeps_the_parser(self):
        self.write("r.json", chat(tool("f", STEP), tool_choice="required"))
        self.rxcompat("lock", "r.json", LATEST, "--tool-parser=pythonic")
        self.assertEqual(backends(self.report("r.json")), ["guidance"])
        self.rxcompat("lock", "--check")
        changed = self.rxcompat("lock", "--check", "--tool-parser=hermes", status=1).stdout
        self.assertIn("the tool parser changed from pythonic to hermes", changed)

    def test_latest_passes_over_the_pins(self):
        self.write("requirements.txt", "vllm==0.24.0\n")
        newest = self.judge(PLAIN, "--to=vllm")["constraints"][0]["results"][0]["target"]
        report = self.judge(PLAIN, "--to=vllm@latest", "--pins=requirements.txt")
        self.assertEqual(report["constraints"][0]["results"][0]["target"], newest)
