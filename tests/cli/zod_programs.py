"""Seeded programs that define Zod models, and what the real libraries emit for them."""

import json
import random
import subprocess
from pathlib import Path

FORMATS = "email url uuid cuid cuid2 ulid nanoid emoji base64 base64url datetime date time".split()
FORMATS += ["duration", "jwt"]
FOURTH_FORMATS = "uuidv4 uuidv7 guid xid ksuid ipv4 ipv6 cidrv4 cidrv6 e164 hostname".split()
PATTERNS = ["/^[a-z]+$/", r"/^\d{2,4}$/", "/^(on|once)$/", "new RegExp('^a/b')", "CODE"]
PRELUDE = """
const CODE = /^[A-Z]{3}$/, LIMIT = 2 * 5, SIZES = ["s", "m", "l"];
const Color = { Red: "red", Green: "green" }, Level = { Low: 1, High: 2 };
const bounded = (most, least = 1) => z.string().min(least).max(most);
function listOf(item, { most = 3 } = {}) { const list = z.array(item); return list.max(most); }
"""


class Writer:
    def __init__(self, seed: int, major: int) -> None:
        self.random = random.Random(seed)
        self.is_third = major == 3
        self.objects: list[str] = []
        self.others: list[str] = []

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def some(self, choices: list[str], most: int) -> str:
        return "".join(self.random.sample(choices, self.random.randint(0, most)))

    def string(self) -> str:
        checks = [".min(2)", ".max(LIMIT)", ".max(8)", ".length(4)", ".nonempty()", ".trim()"]
        checks += [f".regex({self.pick(*PATTERNS)})", f".{self.pick(*FORMATS)}()"]
        checks += [self.pick('.startsWith("w.a")', '.endsWith("/x")', '.includes("-")')]
        if self.is_third:
            checks.append(self.pick(".ip()", '.ip({ version: "v4" })', ".cidr()"))
            return "z.string()" + self.some(checks, 3)
        dated = self.pick("", "{ offset: true }", "{ local: true }")
        first = self.pick(
            *["string()"] * 4, f"{self.pick(*FOURTH_FORMATS)}()", f"iso.datetime({dated})"
        )
        checks.append(".check(z.maxLength(9), z.lowercase())")
        return f"z.{first}" + self.some(checks if first == "string()" else checks[:3], 3)

    def number(self) -> str:
        checks = [".int()", ".min(1)", ".max(1e3)", ".gt(-2.5)", ".lt(LIMIT)", ".positive()"]
        checks += [".nonnegative()", ".multipleOf(5)", ".step(.5)", ".lte(1_000)", ".finite()"]
        first = self.pick("number()", "coerce.number()", "number()" if self.is_third else "int32()")
        return f"z.{first}" + self.some(checks, 3)

    def leaf(self) -> str:
        kind = self.random.randrange(10)
        if kind < 3:
            return self.string()
        if kind < 5:
            return self.number()
        if kind < 7 and self.objects + self.others:
            return self.pick(*self.objects, *self.others)
        return self.pick(
            *("z.boolean()", "z.null()", "z.any()", "z.unknown()", "z.string()", "z.number()"),
            *('z.literal("a")', "z.literal(-1)", "z.literal(true)", "z.enum(SIZES)", "bounded(4)"),
            *('z.enum([...SIZES, "xl"])', "z.nativeEnum(Color)", "z.nativeEnum(Level)"),
            *('z.enum(SIZES).exclude(["m"])', "z.union(SIZES.map((size) => z.literal(size)))"),
            "z.enum(Object.values(Color))",
        )

    def shape(self, depth: int) -> str:
        keys = self.random.sample("abcde", self.random.randint(1, 3))
        return ", ".join(f"{key}: {self.type(depth)}" for key in keys)

    def object(self, depth: int) -> str:
        base = self.pick(*self.objects) if self.objects else "z.object({ id: z.string() })"
        shape = self.shape(depth)
        made = self.pick(
            *[f"z.object({{ id: z.string(), {shape} }})"] * 4,
            f"z.strictObject({{ id: z.string(), {shape} }})",
            f"{base}.extend({{ {shape} }})",
            f"z.object({{ ...{base}.shape, {shape} }})",
            f"{base}.merge(z.object({{ {shape} }}))",
            f"{base}.pick({{ id: true }})",
            f"{base}.omit({{ id: true }}).extend({{ id: z.number() }})",
        )
        changes = [".strict()", ".passthrough()", ".strip()", ".partial()", ".required()"]
        changes += [".partial({ id: true })", f".catchall({self.leaf()})"]
        return made + self.some(changes, 1)

    def compound(self, depth: int) -> str:
        a, b = self.type(depth), self.type(depth)
        keys = self.pick("z.string()", "z.string().regex(CODE)", "z.enum(SIZES)")
        tagged = ", ".join(
            f'z.object({{ k: z.literal("{k}"), v: {v} }})'
            for k, v in zip("xy", (a, b), strict=True)
        )
        return self.pick(
            f"z.array({a})" + self.some([".min(1)", ".max(4)", ".length(2)", ".nonempty()"], 2),
            *(f"{a}.array()", f"listOf({a})", f"listOf({a}, {{ most: 9 }})", f"{a}.or({b})"),
            *(f"z.union([{a}, {b}])", f'z.discriminatedUnion("k", [{tagged}])'),
            *(f"z.tuple([{a}, {b}])", f"z.tuple([{a}]).rest({b})", f"z.record({keys}, {a})"),
            *(f"z.object({{ a: {a} }}).and(z.object({{ b: {b} }}))", f"z.intersection({a}, {b})"),
            *(f"z.lazy(() => {a})", f"z.optional({a})", f"{a}.pipe({b})"),
            *[self.object(depth)] * 3,
        )

    def type(self, depth: int) -> str:
        if self.random.random() < 0.08:
            return self.pick(
                'z.string().min(1).default("a")',
                "z.number().default(3)",
                "z.boolean().catch(true)",
                "z.string().refine((text) => text).optional()",
            )
        made = self.compound(depth - 1) if depth and self.random.random() < 0.45 else self.leaf()
        wrappers = [".optional()", ".nullable()", ".nullish()", '.describe("d")', ".readonly()"]
        return made + self.some([*wrappers, '.brand("b")'], self.random.randint(0, 2))

    def definitions(self, count: int) -> list[tuple[str, str]]:
        """Constants, of which those that start with M are models."""
        made = []
        for number in range(count):
            name = f"M{number}"
            if number % 5 == 0:
                self.objects, self.others = [], []
                made.append((f"text{number}", self.string()))
                self.others.append(f"text{number}")
            if self.random.random() < 0.15:
                use = self.pick(f"z.array({name})", f"{name}.optional()", f"{name}.nullable()")
                field = f"next: z.lazy(() => {use})"
                field = (
                    field if self.is_third else self.pick(field, f"get next() {{ return {use}; }}")
                )
                made.append((name, f"z.object({{ {field}, {self.shape(1)} }})"))
                self.others.append(name)
            else:
                made.append((name, self.object(2)))
                self.objects.append(name)
        return made


def program(seed: int, count: int, major: int, send: str, head: str = "") -> str:
    """A program that prints, by name, what the expression `send` makes of each model, `%s`."""
    lines = [f'const {{ z }} = require("{"zod/v3" if major == 3 else "zod"}");', head, PRELUDE]
    definitions = Writer(seed, major).definitions(count)
    lines += [f"const {name} = {value};" for name, value in definitions]
    lines.append("const emitted = {};")
    for name, _ in definitions:
        if name.startswith("M"):
            sent = send.replace("%s", name)
            lines.append(f"try {{ emitted.{name} = {sent}; }} catch {{}}")
    lines.append("Promise.all(Object.entries(emitted).map(async ([k, v]) => [k, await v]))")
    lines.append("  .then((all) => console.log(JSON.stringify(Object.fromEntries(all))));")
    return "\n".join(lines) + "\n"


def emitted(path: Path) -> dict[str, object]:
    done = subprocess.run(["node", path], capture_output=True, text=True, timeout=120, check=True)
    schemas: dict[str, object] = json.loads(done.stdout)
    return schemas


def bare(schema: object) -> object:
    """Without descriptions and defaults, which constrain nothing and may be left out."""
    if isinstance(schema, dict):
        return {key: bare(v) for key, v in schema.items() if key not in ("description", "default")}
    return [bare(item) for item in schema] if isinstance(schema, list) else schema
