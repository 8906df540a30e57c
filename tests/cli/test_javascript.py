"""Patterns in JavaScript and TypeScript, expected as Zod 4.6 exports them on Node.js 20."""

from support import ProgramTest

IMPORT = 'import { z } from "zod";\n'


class JavaScriptTest(ProgramTest):
    def read(self, code, name="app.ts", to="guidance"):
        return self.report("--to", to, self.write(name, code))

    def found(self, code, name="app.ts"):
        """The patterns, and the number of those that are not analysable."""
        report = self.read(code, name)
        unknown = [item for item in report["findings"] if item["rule"] == "not-analysable"]
        return [entry["pattern"] for entry in report["entries"]], len(unknown)

    def check(self, cases, prefix=IMPORT):
        for code, patterns in cases.items():
            with self.subTest(code):
                expected = ([], 1) if patterns is None else (patterns, 0)
                self.assertEqual(self.found(prefix + code), expected)


class Zod(JavaScriptTest):
    def test_an_entry_has_its_place_context_and_source(self):
        code = IMPORT + "const é = z.object({\n  id: z.string().regex(/^a\\/b$/, 'bad'),\n});\n"
        (entry,) = self.read(code)["entries"]
        self.assertEqual(
            [entry[key] for key in ("pattern", "line", "column", "context", "from")],
            ["^a\\/b$", 3, 25, "schema", "ecma"],
        )

    def test_every_extension_is_read_in_a_walk(self):
        extensions = sorted(["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "TSX"])
        for extension in extensions:
            self.write(f"src/a.{extension}", f"z.string().regex(/{extension}/)")
        self.assertCountEqual(self.entries("pattern", "src"), extensions)

    def test_however_zod_is_imported(self):
        imports = {
            "import * as s from 'zod/v4'": "s.string",
            "import s from 'zod'": "s.coerce.string",
            "import { z as s, type ZodType } from 'zod'": "s.string",
            "import { string as text } from 'zod'": "text",
            "import { z } from '@/lib/schema'": "z.string",
            "import s = require('zod')": "s.string",
            "const { z: s } = require('zod')": "s.string",
            "const s = require('zod').z": "s.string",
            "const { string } = await import('zod')": "string",
            "const zod_1 = __importStar(require('zod'))": "zod_1.z.string",
            "": "require('zod').string",
        }
        self.check({f"{line}\n{call}().regex(/a/)": ["a"] for line, call in imports.items()}, "")

    def test_the_places_of_a_regex(self):
        self.check(
            {
                "z\n.string() // text\n.trim()\n.regex(/a/)\n.regex(/b/).optional()": ["a", "b"],
                "z.string().check(z.regex(/a/), z.trim())": ["a"],
                "const Name = z.string().trim(); Name.regex(/a/)": ["a"],
                "z.email({ pattern: /a/ }); z.stringFormat('b', /b/)": ["a", "b"],
                "z.stringFormat('b', (text) => text > 'b')": [],
                "z.string().meta({ description: 'a', pattern: 'b' })": ["b"],
                "@Tool({ in: z.array(z.string().regex(/a/)) }) class A<T> {}": ["a"],
                "`${z.string().regex(/a/)}`": ["a"],
            }
        )

    def test_the_spellings_of_a_regex(self):
        self.check(
            {
                "z.string().regex(new RegExp('^\\\\d/' + \"[/]\\n\",))": ["^\\d\\/[/]\\n"],
                "z.string().regex(RegExp(String.raw`\\d`))": ["\\d"],
                "z.string().regex(new RegExp(/a/))": ["a"],
                "export const A: RegExp = /a/\nz.string().regex(A)": ["a"],
                "function f() { return z.string().regex(B!) }\nconst A = /a/, B = A": ["a"],
                "const A = 'a'; z.string().regex(new RegExp('^' + A))": ["^a"],
                "const R = { id: { a: /a/ } } as const; z.string().regex(R.id.a)": ["a"],
                "const A = /a/; { const A = /b/; z.string().regex(A) } z.regex(A)": ["b", "a"],
            }
        )

    def test_what_is_built_at_run_time_is_not_analysable(self):
        codes = [
            "z.string().regex(new RegExp(`^${prefix}`))",
            "z.string().regex(new RegExp('a' + b))",
            "z.string().regex(new RegExp('a', flags))",
            "z.string().regex(strict ? /a/ : /b/)",
            "import { A } from './a'; z.string().regex(A)",
            "let A = /a/; A = /b/; z.string().regex(A)",
            "const R = { a: /a/ }; R.a = /b/; z.string().regex(R.a)",
            "const R = { a: /a/, ...more }; z.string().regex(R.a)",
            "let s = z.string(); if (p) s = s.regex(new RegExp(p))",
            "const A = B, B = A; z.string().regex(A)",
            "const A = /a/; function f(A: RegExp): Out<X> { return z.string().regex(A) }",
            "const A = /a/; list.map(A => z.string().regex(A))",
            "const A = /a/; list.map(({ b: [A] }) => z.string().regex(A))",
            "const A = /a/; for (const A of list) { z.string().regex(A) }",
        ]
        self.check(dict.fromkeys(codes))

    def test_other_regexes_are_not_ours(self):
        codes = [
            "/a/.test(b); new RegExp('a'); b.replace(/a/, '')",
            "import Joi from 'joi'; Joi.string().regex(/a/)",
            "import * as v from 'valibot'; v.pipe(v.string(), v.regex(/a/))",
            "query.where('a').regex(/a/); this.regex(/a/); regex(/a/)",
            "z.string().refine((text) => /a/.test(text))",
            "// z.string().regex(/a/)\n'z.string().regex(/a/)'",
        ]
        self.check({code: [] for code in codes})

    def test_the_key_of_a_record_is_in_the_key_context(self):
        code = "z.record(z.string().regex(/a/), z.string().regex(/b/))"
        code += "; z.looseRecord(z.string().check(z.regex(/c/)), z.any())"
        self.assertEqual(
            [(entry["context"], entry.get("keyword")) for entry in self.read(code)["entries"]],
            [("key", "propertyNames"), ("schema", None), ("key", "patternProperties")],
        )

    def test_the_pattern_hides_a_length_from_xgrammar(self):
        cases = {
            "z.string().regex(/^a+$/).max(5)": [("maxLength", 26)],
            "z.string().check(z.minLength(2), z.regex(/^a+$/))": [("minLength", 20)],
            "const A = z.string().min(2); A.regex(/^a+$/)": [("minLength", 22)],
            "z.string().regex(/^a+$/).array().max(5)": [],
        }
        for code, expected in cases.items():
            with self.subTest(code):
                findings = self.read(code, to="xgrammar@0.2.8")["findings"]
                self.assertEqual([(item["keyword"], item["column"]) for item in findings], expected)


class Flags(JavaScriptTest):
    def loses_flags(self, regexes):
        code = "".join(f"z.string().regex({regex});\n" for regex in regexes)
        results = [entry["results"][0] for entry in self.read(code)["entries"]]
        return [any(f["rule"] == "lost-flags" for f in result["findings"]) for result in results]

    def test_flags_that_change_the_meaning(self):
        regexes = ["/[a-z]/i", "/é/i", "/[^a]/i", "/^1/m", "/./s", "/1/y", "/[\\w--\\d]/v"]
        regexes += ["new RegExp('a', 'gi')", "/\\p{L}/", "/^1|2/y"]
        self.assertEqual(self.loses_flags(regexes), [True] * len(regexes))

    def test_flags_that_do_not(self):
        regexes = ["/a/gdu", "/[a-zA-Z]\\w\\d./i", "/[\\u4e00-\\u9fa5]/i", "/[$^]/m", "/[.]\\./s"]
        regexes += ["/^1/y", "/[a]/v", "/\\p{L}/u", "new RegExp(/a/i, '')"]
        self.assertEqual(self.loses_flags(regexes), [False] * len(regexes))

    def test_the_caret_is_on_the_flags(self):
        self.write("a.js", "z.string().regex(/^[a-z]+$/gi)\n")
        lines = self.rxcompat("check", "--to=guidance", "a.js", status=1).stdout.splitlines()
        self.assertEqual(
            lines[0], "a.js:1:28: warning[lost-flags]: Zod exports this pattern without its i flag"
        )
        self.assertEqual(lines[2].index("^^ "), lines[1].index("gi"))

    def test_a_comment_silences_the_rule(self):
        line = "z.string().regex(/^[a-z]+$/i)"
        for code, status in {
            f"{line} // rxcompat: ignore[lost-flags]": 0,
            f"/* rxcompat: ignore[lost-flags] */\n{line}": 0,
            f"{line}; '// rxcompat: ignore[lost-flags]'": 1,
        }.items():
            self.rxcompat("check", "--to=guidance", self.write("a.js", code), status=status)


class Literals(JavaScriptTest):
    def test_schemas(self):
        self.check(
            {
                "const s = { type: 'string', 'pattern': \"\\\\d\" + `\\x41` } as const": ["\\dA"],
                "f({ type: 'string' as const, ['pattern']: ('a' as string), })": ["a"],
                "const pattern = 'a'; export default { type: 'string', pattern }": ["a"],
                "const A = /a/; x = { ...base, type: 'string', pattern: A.source }": ["a"],
                "x = { type: 'object', patternProperties: { '^a': {} }, f() {} }": ["^a"],
                "const a = { type: 'string', pattern: 'a' }; x = { type: 'array', items: a }": [
                    "a"
                ],
                "x = { run: () => f({ type: 'string', pattern: 'a' }) }": ["a"],
                "x = { type: 'string', pattern: `^${a}` }": None,
                "x = { type: 'object', patternProperties: built }": None,
                'const S = `{"pattern": "a"}`; x = { guided_json: JSON.parse(S) }': ["a"],
                'const S = JSON.parse(`{"pattern": "a"}`); x = { guided_json: S }': ["a"],
            }
        )

    def test_requests(self):
        code = """await client.chat.completions.create({
            model, messages,
            tools: [{ type: "function", function: { name: "f", parameters: {
                type: "object", properties: { pattern: { type: "string", pattern: "a" } },
            } } }],
            structured_outputs: { regex: "b", json: JSON.stringify({ pattern: "c" }) },
        } satisfies Request<A, B>)"""
        self.assertEqual(
            [(entry["pattern"], entry["context"]) for entry in self.read(code)["entries"]],
            [("a", "schema"), ("b", "regex"), ("c", "schema")],
        )

    def test_other_objects_are_not_ours(self):
        codes = [
            "register('name', { required: true, pattern: { value: /a/, message: 'no' } })",
            "rules = { name: [{ type: 'string', required: true, pattern: /a/ }] }",
            "routes = [{ pattern: '/users/:id', type: 'page' }, { pattern: '*.js' }]",
            "x = { name: 'digits', regex: '[0-9]+' }",
            "x={allOf:a,anyOf:b,oneOf:c,not:{$ref:'#/visitor'},patternProperties:d}",
            "interface A { type: 'string', pattern: Text }",
            "type A = { type: 'string', pattern: Text }",
            "function f(a: { type: 'string'; pattern: Text }, b: { guided_regex: string }) {}",
            "const { guided_regex, json_schema } = body",
            "tool({ inputSchema: z.object({ pattern: z.string() }) })",
            "tool({ inputSchema: { pattern: z.string().describe('A glob') } })",
            "function f({ guided_regex }) {}",
        ]
        self.check({code: [] for code in codes})


class Robustness(JavaScriptTest):
    CONSTRAINT = "\nz.string().regex(/a/);\n"

    def test_jsx(self):
        code = "const A = () => <p pattern='b'>Don't `go to http://a {z.string().regex(/c/)}</p>"
        self.assertEqual(self.found(code + self.CONSTRAINT, "a.tsx"), (["c", "a"], 0))

    def test_a_syntax_error_hides_nothing_after_it(self):
        errors = ["f(a, {", "})]", "x = 'open", "x = /open[", "const = ;", "<<<<<<< HEAD"]
        self.check({error + self.CONSTRAINT: ["a"] for error in errors})

    def test_deep_and_repeated_text(self):
        for piece in ["(", "[", "{a:", "`${", "<a>{", "a=>", "/[", "const a=", "a.", "import "]:
            with self.subTest(piece):
                code = self.CONSTRAINT + piece * 50000
                self.assertEqual(self.found(code, "a.js"), (["a"], 0))

    def test_constants_that_double_are_given_up_on(self):
        code = "".join(f"const a{i + 1} = a{i} + a{i};" for i in range(60))
        self.check({f"const a0 = 'a'; {code} z.string().regex(new RegExp(a60))": None})

    def test_files_as_people_save_them(self):
        code = IMPORT + "const A = `a\nb`\nx = {\n\ttype: 'string',\n\tpattern: A\n}\n"
        for encoding in ["utf-8-sig", "utf-16"]:
            with self.subTest(encoding):
                self.assertEqual(
                    self.found(code.replace("\n", "\r\n").encode(encoding))[0], ["a\nb"]
                )
