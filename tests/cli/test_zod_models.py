"""Whole Zod models and tools are read from source as the real libraries emit them.

The environment variable SEED gives other models.
"""

import json
import os
import shutil
import sys
import unittest
from pathlib import Path

import zod_programs
from support import ProgramTest

SEED = int(os.environ.get("SEED", "1"))
MODULES = Path(sys.prefix, "node_modules")
HAS_ZOD = shutil.which("node") and (MODULES / "zod-to-json-schema").exists()
IMPORT = 'import { z } from "zod";\n'
CONVERTER = 'const { zodToJsonSchema } = require("zod-to-json-schema");'
SHORT = {"type": "string", "maxLength": 3}


class ZodTest(ProgramTest):
    def extracted(self, *paths):
        schemas = json.loads(self.rxcompat("extract", *paths).stdout)["schemas"]
        by_name = {item["id"].rpartition(":")[2]: item for item in schemas}
        self.assertEqual(len(by_name), len(schemas))
        return by_name

    def read(self, code, name="app.ts"):
        return self.extracted(self.write(name, IMPORT + code))

    def field(self, code, name="app.ts"):
        """The schema of the field `a` of the model `M`, which must be whole."""
        model = self.read(code, name)["M"]
        self.assertNotIn("partial", model)
        return model["schema"]["properties"]["a"]


@unittest.skipUnless(HAS_ZOD, "needs Node.js, zod and zod-to-json-schema")
class RealZod(ZodTest):
    def compare(self, source, least):
        if not (self.directory / "node_modules").exists():
            (self.directory / "node_modules").symlink_to(MODULES)
        path = self.write("models.cjs", source)
        real = zod_programs.emitted(self.directory / path)
        ours = self.extracted(path)
        whole = [name for name in real if not ours[name].get("partial")]
        self.assertGreaterEqual(len(whole), least)
        for name in whole:
            self.assertEqual(
                zod_programs.bare(ours[name]["schema"]), zod_programs.bare(real[name]), name
            )
        return {name: real[name] for name in whole}

    def test_generated_models_have_the_schemas_that_are_emitted(self):
        for major, send in [
            (4, "z.toJSONSchema(%s)"),
            (4, '%s.toJSONSchema({ io: "input", target: "draft-7" })'),
            (3, "zodToJsonSchema(%s)"),
            (3, 'zodToJsonSchema(%s, { name: "N", $refStrategy: "none", pipeStrategy: "input" })'),
        ]:
            with self.subTest(send):
                self.compare(zod_programs.program(SEED, 100, major, send, CONVERTER), 85)

    def test_their_findings_are_those_on_the_emitted_schemas(self):
        def findings(path):
            targets = "--to=xgrammar,guidance,outlines,llama.cpp"
            report = self.report(targets, path)
            return {
                (item["rule"], item["target"], item["keyword"], item["severity"])
                for item in report["findings"]
                if "pointer" in item and item["rule"] != "not-analysable"
            }

        real = self.compare(zod_programs.program(SEED, 8, 4, "z.toJSONSchema(%s)"), 8)
        schemas = [{"id": name, "schema": schema} for name, schema in real.items()]
        expected = findings(self.write("emitted.json", {"schemas": schemas}))
        self.assertGreater(len(expected), 10)
        self.assertEqual(findings("models.cjs"), expected)

    def test_forms_that_the_generator_lacks(self):
        models = [
            "m.object({ a: m.optional(m.string().check(m.minLength(1), m.regex(/a/))) })",
            "m.extend(m.partial(m.object({ a: m.int() })), { b: m._default(m.email(), 'a') })",
            "z.object({ a: Id, b: Id.optional(), c: Id.describe('c'), d: Id.max(2) })",
            "z.object({ a: z.string().meta({ maxLength: 3, pattern: '^a' }) })",
            "z.object({ a: z.string().transform(Number).pipe(z.number().min(1)) })",
            "z.object({ a: z.preprocess(f, z.string().max(2)), b: z.email({ pattern: /a/ }) })",
            "z.looseRecord(z.string().regex(/^a/), z.object({ a: z.literal(['a', 1]) }))",
            "z.object({ a: z.xor([z.uint32(), z.hex()]), b: z.stringFormat('b', /b/) })",
            "z.object({ a: z.string().regex(new RegExp(`^${'a/'}{${1 + 2}}$`)) })",
            "z.object({ a: z.number().min(1e-7).max(0x10).multipleOf(.010) })",
            "z.object({ ...(Id ? { a: Id } : {}), ['b' + 1]: z.object({ c: Id }).keyof() })",
        ]
        lines = ["const z = require('zod'), m = require('zod/mini');"]
        lines += ["const Id = z.string().min(1).meta({ id: 'Id' }), f = String;"]
        lines += [f"const M{i} = {model};" for i, model in enumerate(models)]
        emitted = ", ".join(f"M{i}: z.toJSONSchema(M{i})" for i in range(len(models)))
        self.compare(
            "\n".join([*lines, f"console.log(JSON.stringify({{ {emitted} }}))"]), len(models)
        )


class Models(ZodTest):
    def test_a_finding_points_at_the_call_that_brings_it_about(self):
        self.write("a.ts", IMPORT + "const M = z.object({\n  a: z.number().min(1).max(5) });")
        found = self.report("--to=outlines", "a.ts")["findings"]
        self.assertEqual(
            [(item["id"], item["keyword"], item["line"], item["column"]) for item in found],
            [("a.ts:M", "minimum", 3, 17), ("a.ts:M", "maximum", 3, 24)],
        )

    def test_what_is_a_model(self):
        code = """
            const Text = z.string(), A = z.object({ a: z.object({ b: Text }) }), Same = A;
            const List = z.array(A), B: z.ZodType<T> = A.partial();
            const shape = { a: z.string() }, C = z.object(shape);
            const table = { D: z.object({}) }, loose = { a: z.number() };
            const page = (item) => z.object({ item }), E = page(A);
            z.object({ a: z.object({}) }).parse(input); Joi.object({}); $.extend({ a: b });"""
        self.assertCountEqual(self.read(code), ["A", "List", "B", "C", "D", "loose", "E"])

    def test_typescript(self):
        cases = {
            "enum E { A = 'a', B = 'b' }; const M = z.object({ a: z.enum(E) })": ["a", "b"],
            "const enum E { A, B = 5, C }; const M = z.object({ a: z.nativeEnum(E) })": [0, 5, 6],
            "const L = ['a'] as const; const M = z.object({ a: z.enum(L) }) satisfies T": ["a"],
            'var E; (function (E) { E["A"] = "a"; E[E["B"] = 1] = "B"; })(E || (E = {}));'
            "const M = z.object({ a: z.nativeEnum(E) })": ["a", 1],
            "function f<T>(m: Map<A, z.B>, v: T = 'b'): z.ZodEnum<T> { return z.enum([m, v]) }"
            "const M = z.object({ a: f('a') })": ["a", "b"],
        }
        for code, values in cases.items():
            with self.subTest(code):
                self.assertEqual(self.field(code)["enum"], values)

    def test_what_cannot_be_worked_out_is_counted_and_never_guessed(self):
        for code in [
            "const M = z.object({ a: z.enum(names) })",
            "let name = 'a'; name = 'b'; const M = z.object({ a: z.literal(name) })",
            "const M = z.object({ a: z.number().max(1), ...more })",
            "const M = z.object({ a: z.number().max(1) }).merge(Other)",
            "const M = z.object({ a: z.number().max(1) }).omit(mask)",
            "const M = z.object({ a: wrap(z.number().max(1)) })",
            "const M = z.object({ a: z.number().max(1).unheardOf() })",
            "const M = z.object({ ...(on ? { a: z.number().max(1) } : {}) })",
            "const L = ['a']; L.push(b); const M = z.object({ a: z.enum(L) })",
            "const f = (n) => f(n); const M = z.object({ a: f(1) })",
            "import { Base } from 'shared'; const M = Base.extend({ a: z.string() })",
        ]:
            with self.subTest(code):
                report = self.report("--to=outlines", self.write("a.ts", IMPORT + code))
                self.assertEqual(report["not_judged"]["models"], 1)
                self.assertEqual([f for f in report["findings"] if f["severity"] != "note"], [])

    def test_an_unknown_description_or_default_is_left_out(self):
        code = "const M = z.object({ a: z.string().max(3).describe(t('a')).default(env.A) })"
        self.assertEqual(self.field(code), SHORT)

    def test_a_number_that_is_updated_is_unknown(self):
        for update in "n++", "--n", "n *= 2", "n -= 1", "n **= 2":
            with self.subTest(update):
                code = f"let n = 3; {update}; const M = z.object({{ a: z.string().max(n) }})"
                self.assertTrue(self.read(code)["M"]["partial"])

    def test_the_version_follows_from_the_project(self):
        """Zod 3 writes no pattern for an address, and 4.6 has dropped the look-aheads."""
        lock = {"packages": {"node_modules/zod": {"version": "4.1.13"}}}
        cases = [
            ({}, "^(?:["),
            ({"package.json": {"dependencies": {"zod": "^3.22.0"}}}, ""),
            ({"package.json": {"dependencies": {"zod": "^4.1.0"}}}, "^(?:["),
            ({"package.json": {"dependencies": {"zod": "~4.1.0"}}}, "^(?!\\"),
            ({"package-lock.json": json.dumps(lock, indent=2)}, "^(?!\\"),
            ({"pnpm-lock.yaml": "packages:\n  zod@3.25.76:\n    resolution: {}\n"}, ""),
            ({"yarn.lock": '\nzod@^4.0.0:\n  version "4.3.6"\n'}, "^(?!\\"),
            ({"node_modules/zod/package.json": {"version": "3.25.76"}}, ""),
        ]
        for number, (files, start) in enumerate(cases):
            with self.subTest(files):
                for name, content in files.items():
                    self.write(f"p{number}/{name}", content)
                field = self.field(
                    "const M = z.object({ a: z.string().email() })", f"p{number}/src/a.ts"
                )
                self.assertEqual(field.get("pattern", "")[:5], start)

    def test_imports_within_the_project(self):
        short = "z.string().max(3)"
        common = 'const zod_1 = require("zod"); exports.S = exports.T = void 0;\n'
        files = {
            "package.json": {"workspaces": ["packages/*"]},
            "tsconfig.json": '{"extends": "./base", /* a comment */}',
            "base.json": {"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}},
            "lib/s.ts": f"{IMPORT}export const N = 3, S = {short}; export default S;",
            "lib/index.ts": "export * from './s'; export { S as R } from './s.js';"
            "export * as all from './s'",
            "lib/c.js": common + "exports.T = zod_1.z.string(); exports.S = exports.T.max(3);",
            "lib/m.cjs": f"const {{ z }} = require('zod'); module.exports = {{ S: {short} }};",
            "packages/p/package.json": {"name": "@org/p", "main": "dist/index.js"},
            "packages/p/src/index.ts": f"{IMPORT}export function s() {{ return {short}; }}",
        }
        for name, content in files.items():
            self.write(name, content)
        for line, use in {
            "import { S } from './lib/s.js'": "S",
            "import { N } from '@/s'": "z.string().max(N)",
            "import S from './lib/s'": "S",
            "import { R, S } from './lib'": "R",
            "import * as lib from './lib'": "lib.all.S",
            "const c_1 = require('./lib/c')": "c_1.S",
            "const { S } = require('./lib/m.cjs')": "S",
            "import { s } from '@org/p'": "(0, s)()",
        }.items():
            with self.subTest(line):
                self.assertEqual(self.field(f"{line};\nconst M = z.object({{ a: {use} }})"), SHORT)

    def test_a_finding_on_an_imported_part_is_in_its_file(self):
        self.write("id.ts", IMPORT + "export const ID = /^[a-z]+$/i;")
        self.write(
            "a.ts",
            IMPORT + "import { ID } from './id'; const M = z.object({ a: z.string().regex(ID) })",
        )
        report = self.report("--to=guidance", "a.ts")
        self.assertEqual(
            [(item["file"], item["line"]) for item in report["entries"]], [("id.ts", 2)]
        )
        self.assertEqual(report["not_judged"]["runtime_patterns"], 0)

    def test_hostile_models_are_counted(self):
        doubling = "".join(f"const a{i + 1} = z.object({{ a: a{i}, b: a{i} }});" for i in range(40))
        self.write("ring.ts", "export * from './a'; export { X } from './a'")
        for code in [
            "const M = " + "z.object({ a: " * 2000 + "z.string()" + "})" * 2000,
            "const M = z.object({ a: z.string()" + ".optional()" * 5000 + "})",
            "const M = z.object({ a: z.string()" + ".min(1)" * 5000 + "})",
            f"const a0 = z.string(); function f() {{ {doubling} }}",
            "const f = (a) => z.object({ a: f(a), b: f(a) }); const M = f(1)",
            "import { X, Y } from './ring'; export * from './ring'; export { X };"
            "const M = z.object({ X, Y })",
        ]:
            with self.subTest(code[:60]):
                path = self.write("a.ts", IMPORT + code)
                self.assertIn('"partial": true', self.rxcompat("extract", path).stdout)


class Tools(ZodTest):
    """Expected as the libraries listed them: see docs/accuracy.md for their versions."""

    SHAPE = "{ a: z.string().max(3), b: z.number().default(1) }"

    def test_each_library_has_its_way(self):
        model = f"z.object({self.SHAPE})"
        mcp, closed = ("07", ["a"], None), ("07", ["a"], False)
        cases = {
            f"server.tool('t', 'Does it', {self.SHAPE}, run)": mcp,
            f"server.tool('t', {self.SHAPE}, {{ readOnlyHint: true }}, run)": mcp,
            f"const name = 't', config = {{ inputSchema: {model} }};"
            "s.registerTool(name, config, run)": mcp,
            f"const S = {model}; s.registerTool('t', {{ inputSchema: S.shape }}, run)": mcp,
            "const add = (name, inputSchema) => s.registerTool(name, { inputSchema }, run);"
            f"add('t', {self.SHAPE})": mcp,
            f"server.addTool({{ name: 't', parameters: {model} }})": mcp,
            f"import {{ tool }} from 'ai'; const t = tool({{ inputSchema: {model} }})": closed,
            f"x = {{ t: (0, ai_1.tool)({{ parameters: {model} }}) }}": closed,
            f"tool(async () => 1, {{ name: 't', schema: {model} }})": ("12", ["a", "b"], False),
            f"new DynamicStructuredTool({{ name: 't', schema: {model} }})": (
                "12",
                ["a", "b"],
                False,
            ),
            f"import {{ tool }} from '@openai/agents';tool({{ name: 't', parameters: {model} }})": (
                "07",
                ["a", "b"],
                False,
            ),
            f"const S = {model}; x = [{{ name: 't', inputSchema: z.toJSONSchema(S) }}]": (
                "12",
                ["a", "b"],
                False,
            ),
        }
        for code, expected in cases.items():
            with self.subTest(code):
                ((name, tool),) = self.read(code).items()
                schema = tool["schema"]
                draft = "07" if "draft-07" in schema["$schema"] else "12"
                self.assertEqual(
                    (name, tool["tool"], schema["properties"]["a"]), ("t", True, SHORT)
                )
                self.assertEqual(
                    (draft, schema["required"], schema.get("additionalProperties")), expected
                )
                self.assertFalse(any(self.report("app.ts")["not_judged"].values()))

    def test_an_answer_is_judged_once_under_its_name(self):
        for call in [
            "generateObject({ model, schema: M })",
            "create({ model, messages, response_format: zodResponseFormat(M, 'm') })",
            "create({ model, messages, structured_outputs: { json: z.toJSONSchema(M) } })",
            "llm.withStructuredOutput(M)",
            "generateText({ output: Output.object({ schema: M }) })",
        ]:
            with self.subTest(call):
                self.assertEqual(self.field(f"const M = z.object({self.SHAPE}); {call}"), SHORT)
                self.assertEqual(self.report("app.ts")["not_judged"]["runtime_constraints"], 0)

    def test_the_converter_of_zod_3_decides_or_gives_nothing(self):
        self.write("m.ts", f"{IMPORT}export const M = z.object({self.SHAPE})")
        code = "import { zodToJsonSchema } from 'zod-to-json-schema'; import { M } from './m';"
        code += "x = { name: 't', inputSchema: zodToJsonSchema(M) }"
        self.assertEqual(self.read(code)["t"]["schema"]["required"], ["a"])
        self.write("package.json", {"dependencies": {"zod": "^4.1.0"}})
        self.assertEqual(list(self.read(code)["t"]["schema"]), ["$schema"])

    def test_a_result_is_no_constraint(self):
        result = "{ r: z.string().regex(/^r$/), o: z.object({}) }"
        path = self.write("a.ts", f"{IMPORT}s.registerTool('t', {{ outputSchema: {result} }}, run)")
        self.assertEqual(list(self.extracted(path)), ["t"])
        self.assertEqual(self.report(path)["entries"], [])

    def test_a_tool_whose_schema_is_unknown_is_counted(self):
        for code in [
            "s.registerTool('t', config, run)",
            "s.tool('t', 'Does it', shapeOf(a), run)",
            "x = { name: 't', inputSchema: z.toJSONSchema(other) }",
            # This converter does not read a type of Zod 4.
            "import { z as v4 } from 'zod/v4';"
            "import { zodToJsonSchema } from 'zod-to-json-schema';"
            "x = { name: 't', inputSchema: zodToJsonSchema(v4.object({})) }",
        ]:
            with self.subTest(code):
                self.assertTrue(self.read(code)["t"]["partial"])


class Reach(ProgramTest):
    MODEL = IMPORT + "export const M = z.object({ a: z.number().max(5) });\n"
    USE = "import { M } from './m';\n"

    def counts(self, files):
        """Whether M is judged, which the hook and a walk must agree on."""
        self.number = getattr(self, "number", 0) + 1
        root = f"p{self.number}"
        files = {"m.ts": self.MODEL, "llm.ts": "generateText({ model, prompt })", **files}
        for name, content in {".git/HEAD": "", **files}.items():
            self.write(f"{root}/{name}", content)
        answers = set()
        for path in (root, f"{root}/m.ts"):
            report = self.report("--to=outlines", path)
            answers.add(
                any(
                    item["file"] == f"{root}/m.ts"
                    for item in report["constraints"] + report["entries"]
                )
            )
        (answer,) = answers
        return answer

    def test_harmless_uses(self):
        for code in [
            "M.parse(a); M.partial().safeParse(b); type T = z.infer<typeof M>",
            "function f(a: M, b?: M[]): M { const c: M = g<M>(a) as M; return { M: 1 } }",
            "useForm({ resolver: zodResolver(M) }); app.post('/', zValidator('json', M), run)",
            "publicProcedure.input(M).output(z.array(M)).query(run)",
            "const N = z.object({ m: M.optional(), ...M.shape, l: z.lazy(() => M) }); N.parse(a)",
            "s.registerTool('t', { outputSchema: M.shape }, run)",
            "function read(text, schema) { return schema.parse(text) } read(a, M)",
            "export { M as Form }",
            "type A = { m: M, n: M['a'] }\ntype B<T> = M",
            "interface C extends A {\n m: M\n n?: M\n}",
            "function View({ m }: { m: M }, on: (m: M) => void) {} class S { private m: M }",
            "rows.map(M.parse); useForm({ validators: { onChange: M } }); superValidate(zod(M))",
            "actionClient.inputSchema(M).action(run); createServerFn().validator(M).handler(run)",
        ]:
            with self.subTest(code):
                self.assertFalse(self.counts({"use.ts": IMPORT + self.USE + code}))
        for code in [
            "import * as all from './m'; all.M.parse(a)",
            "const m_1 = require('./m'); m_1.M.parse(a)",
            "import { M } from './other'; send(M)",
        ]:
            with self.subTest(code):
                self.assertFalse(self.counts({"use.ts": code, "other.ts": "export const M = 1"}))

    def test_all_else_counts(self):
        for code in [
            "generateObject({ schema: M })",
            "const N = z.object({ m: z.array(M) }); send(N.strict())",
            "M.toJSONSchema(); M.parse(a)",
            "const all = [M]; all.forEach(send)",
            "function get() { return M }",
            "const pick = a ? b : M; send(pick)",
            "send(a ? f() : M)",
            "this.schema = M",
            "const N = merge(options, M)",
            "function ask(text, schema) { return llm(text, schema) } ask(a, M)",
            "function ask(schema) { return llm(arguments[0]) } ask(M)",
            "function ask(schema = M) { return llm(schema) }",
            "agent({ model, inputSchema: a, outputSchema: M })",
            "export default M",
            "type A = Array<string>\nsend(M)",
            "type A = string[]\nconst a = { type: b, schema: M }",
            "function ask(a: string, schema: Type<A> = M) { return llm(schema) }",
            "function ask({ schema: s = M }: Options) { return llm(s) }",
        ]:
            with self.subTest(code):
                self.assertTrue(self.counts({"use.ts": IMPORT + self.USE + code}))

    def test_ways_through_other_files(self):
        for files in [
            {
                "a.ts": "export { M as N } from './m'",
                "b.ts": "import { N as O } from './a'; send(O)",
            },
            {"a.ts": "export * from './m'", "b.ts": "import * as all from './a'; send(all)"},
            {
                "a.ts": "export * as all from './m'",
                "b.ts": "import { all } from './a'; send(all[k])",
            },
            {"a.ts": "const all = await import('./m'); send(all[k])"},
            {"a.ts": "send(await import(name))"},
            {"a.js": "const { ...rest } = require('./m'); send(rest)"},
            {"a.js": "const m_1 = require('./m'); (0, ai_1.send)(m_1.M)"},
            {"a.ts": "import { M } from '#unresolved'; send(M)"},
            {"a.vue": "<script>import { M } from './m'; send(M)</script>"},
            {"a.vue": "<script>import { M } from './m'</script><Chat :schema='M' />"},
            {"llm.ts": "", "a.ts": self.USE + "M.parse(a)"},
        ]:
            with self.subTest(files):
                self.assertTrue(self.counts(files))

    def test_a_lone_pattern_goes_with_its_constant(self):
        code = IMPORT + "export const M = z.string().regex(/^a$/);"
        self.assertFalse(self.counts({"m.ts": code, "a.ts": self.USE + "M.parse(a)"}))
        self.assertTrue(self.counts({"m.ts": code, "a.ts": self.USE + "send(M)"}))
