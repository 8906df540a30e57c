"""Compares what rxcompat says of grammars and structural tags with the real backends."""

from __future__ import annotations

import collections
import dataclasses
import functools
import json
import pathlib
import random
import re
import tempfile
from collections.abc import Iterator, Sequence

from conformance import FatalError, grammar_generator, tag_generator
from conformance.audit import Program
from conformance.grammar_trees import CHARACTERS, Tree
from conformance.oracle import Oracle
from rxprobe.protocol import BNF, LARK, TAG, Case, Message, is_scalar_text

TARGETS = ("xgrammar@0.2.9", "guidance@1.9.1", "llama.cpp@b12651")
BATCH = 100
SAMPLES, WALKS, LONGEST_TEXT = 12, 4, 40

_SYNTAXES = {".lark": LARK, ".gbnf": BNF, ".ebnf": BNF, ".json": TAG}
_FAILURES = ("disagree", "false-witness", "wrong-verdict", "wrong-text")
_COLUMNS = ("grammars", "timeouts", "unjudged", "accepted", "same", "unknown", "witnesses", "texts")
# The probe's tokenizer has no special tokens, and few numbered ones.
_TOKEN = re.compile(r'<[^<>\s]+>|Token\w*\(|"token"|_tokens"')
# The kinds of difference that each verdict denies.
_DENIED = {"same": ("lost", "gained"), "narrower": ("gained",), "wider": ("lost",)}


@dataclasses.dataclass(frozen=True)
class Grammar:
    name: str
    case: Case
    texts: Sequence[str] = ()
    tree: Tree | None = None  # Says what it means.


def read_grammars(paths: Sequence[pathlib.Path]) -> list[Grammar]:
    files = [f for path in paths for f in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [
        Grammar(str(file), Case(file.read_bytes().decode(), _SYNTAXES[file.suffix]))
        for file in files
        if file.suffix in _SYNTAXES
    ]


def generate_grammars(count: int, seed: int) -> list[Grammar]:
    """Two in five are mutated, and one in five is a tag."""
    return [_generate(f"seed{seed}/{index}", index) for index in range(count)]


def _generate(name: str, index: int) -> Grammar:
    rng = random.Random(name)
    syntax = (LARK, BNF, LARK, BNF, TAG)[index % 5]
    is_mutated = rng.random() < 0.4
    if syntax == TAG:
        tag, texts = tag_generator.generate(rng)
        return Grammar(
            name, Case(tag_generator.mutate(rng, tag) if is_mutated else tag, TAG), texts
        )
    tree = grammar_generator.generate(rng, syntax)
    samples = [tree.sample(rng) for _ in range(SAMPLES)]
    texts = [text for text in samples if text is not None and len(text) <= LONGEST_TEXT]
    texts += [grammar_generator.mutate(rng, text, CHARACTERS) for text in texts]
    written = grammar_generator.mutate(rng, tree.write()) if is_mutated else tree.write()
    return Grammar(name, Case(written, syntax), sorted(set(texts)), None if is_mutated else tree)


def check_grammars(
    oracle: Oracle, program: Program, grammars: Sequence[Grammar], targets: Sequence[str]
) -> bool:
    """Prints each failure and the totals. Returns whether there was none."""
    batches = [grammars[start : start + BATCH] for start in range(0, len(grammars), BATCH)]
    totals = {target: collections.Counter[str]() for target in targets}
    for target in targets:
        work = functools.partial(_check_batch, oracle, program, target)
        for events in oracle.map(work, batches):
            for grammar, name, detail in events:
                totals[target][name] += 1
                if name in _FAILURES:
                    print(f"{name}: {grammar.name} on {target}: {detail[:300]}")
                    print(f"    {json.dumps(grammar.case.pattern[:600], ensure_ascii=False)}")
    print(f"{'target':17}", *_COLUMNS, *_FAILURES)
    for target, counts in totals.items():
        print(f"{target:17}", *(f"{counts[name]:>{len(name)}}" for name in _COLUMNS + _FAILURES))
    return not any(counts[name] for counts in totals.values() for name in _FAILURES)


def _check_batch(
    oracle: Oracle, program: Program, target: str, grammars: Sequence[Grammar]
) -> list[tuple[Grammar, str, str]]:
    answers = [_ask(oracle, target, grammar) for grammar in grammars]
    claims = _claims(program, target, grammars, answers)
    return [
        (grammar, *event)
        for grammar, answer, claim in zip(grammars, answers, claims)
        for event in _judge(oracle, target, grammar, answer, claim)
    ]


def _ask(oracle: Oracle, target: str, grammar: Grammar) -> Message:
    """With `emits`, which says of each text whether the backend does. It may compile a grammar and
    then fail on the way."""
    answer = oracle.ask(target, grammar.case, texts=list(grammar.texts), walks=WALKS)
    if answer["status"] in ("crashed", "timeout"):
        return {**oracle.ask(target, grammar.case), "emits": {}}
    emits = dict(zip(grammar.texts, answer.get("texts", ())))
    # Documents that no sample holds are the business of the checks of schemas.
    has_schema = grammar.case.context == TAG or "%json" in grammar.case.pattern
    walked = () if has_schema else answer.get("samples", ())
    emits |= {text: True for text in walked if len(text) <= LONGEST_TEXT}
    return {**answer, "emits": emits}


def _item(grammar: Grammar, answer: Message) -> tuple[str, Message]:
    examples = {
        name: [text for text, is_emitted in answer["emits"].items() if is_emitted == wanted]
        for name, wanted in (("accept", True), ("reject", False))
    }
    if grammar.case.context == TAG:
        return "structural_tags", {"structural_tag": json.loads(grammar.case.pattern), **examples}
    return "grammars", {"grammar": grammar.case.pattern, **examples}


def _claims(
    program: Program, target: str, grammars: Sequence[Grammar], answers: Sequence[Message]
) -> list[Message]:
    """For each grammar its result, with its `findings` and the verdicts on its `parts`."""
    inventory: dict[str, list[Message]] = collections.defaultdict(list)
    claims: dict[str, Message] = {}
    for key, item in map(_item, grammars, answers):
        claims[f"/{key}/{len(inventory[key])}"] = {"findings": [], "parts": []}
        inventory[key].append(item)
    with tempfile.TemporaryDirectory() as directory:
        path = pathlib.Path(directory, "inventory.json")
        lines = json.dumps(inventory, indent=1).splitlines()
        path.write_text("\n".join(lines))
        run = program.run("audit", "--format", "json", "--to", target, str(path))
    if run.returncode < 0 or not run.stdout:
        if len(grammars) == 1:
            raise FatalError(f"no report on {grammars[0].name}: {run.stderr.decode()}")
        halves = slice(len(grammars) // 2), slice(len(grammars) // 2, None)
        return [
            c for half in halves for c in _claims(program, target, grammars[half], answers[half])
        ]
    report = json.loads(run.stdout)

    def claim_of(item: Message) -> Message:
        return claims["/".join(item["pointer"].split("/")[:3])]

    for item in report["constraints"] + report["entries"]:
        if item.get("kind") in ("grammar", "structural_tag"):
            claim_of(item).update(item["results"][0], id=item["id"])
        elif "pattern" in item:
            claim_of(item)["parts"].append(item["results"][0]["verdict"])
    for finding in report["findings"]:
        claim_of(finding)["findings"].append({**finding, "source": lines[finding["line"] - 1]})
    return list(claims.values())


def _judge(
    oracle: Oracle, target: str, grammar: Grammar, answer: Message, claim: Message
) -> Iterator[tuple[str, str]]:
    """Pairs of a column that counts one more, and the details."""
    yield "grammars", ""
    rules = {finding["rule"] for finding in claim["findings"]}
    is_accepted = answer["status"] == "ok"
    lacks_token = (
        not is_accepted
        and claim.get("verdict") == "unknown"
        and _TOKEN.search(grammar.case.pattern)
    )
    if answer["status"] == "timeout" or lacks_token or "not-analysable" in rules:
        yield "timeouts" if answer["status"] == "timeout" else "unjudged", ""
    elif is_accepted != claim.get("accepted"):
        reasons = [finding["reason"] for finding in claim["findings"]]
        yield "disagree", " ".join(answer.get("error", f"it is accepted; {reasons}").split())
    elif is_accepted:
        yield from (("accepted", ""), (claim["verdict"], ""))
        yield from [("texts", "")] * len(answer["emits"])
        yield from _judge_findings(oracle, target, grammar, claim)
        denied = _DENIED.get(claim["verdict"], ()) if set(claim["parts"]) <= {"same"} else ()
        for text, is_emitted in answer["emits"].items():
            kind = "gained" if is_emitted else "lost"
            if kind in denied and grammar.tree and _differs(grammar.tree, text, is_emitted):
                yield "wrong-verdict", f"it is called {claim['verdict']}, and {text!r} is {kind}"
                break


def _differs(tree: Tree, text: str, is_emitted: bool) -> bool:
    """White space after an object or an array is still JSON."""
    bare = re.sub(r"(?<=[]}])[ \n]+", "", text) if is_emitted else text
    return is_emitted not in (tree.allows(text), tree.allows(bare))


def _judge_findings(
    oracle: Oracle, target: str, grammar: Grammar, claim: Message
) -> Iterator[tuple[str, str]]:
    # Examples are run without the end token, which has a finding of its own.
    stops_early = any(f["rule"] == "special-token" and f["witnesses"] for f in claim["findings"])
    for finding in claim["findings"]:
        if finding["rule"].startswith("example-") and not stops_early:
            yield "wrong-text", f"{finding['message']}: {finding['source'].strip()}"
            return
        if finding["rule"] not in ("greedy-terminal", "misread-grammar", "special-token"):
            continue
        for witness in finding["witnesses"]:
            text, is_gained = witness["text"], witness["kind"] == "gained"
            answer = oracle.ask(target, grammar.case, texts=[text] * is_scalar_text(text))
            # A backend that fails on the way has not emitted the text.
            is_emitted = answer.get("texts") == [True]
            is_meant = grammar.tree.allows(text) if grammar.tree else not is_gained
            is_true = is_emitted == is_gained != is_meant
            yield "witnesses" if is_true else "false-witness", f"{witness['kind']} {text!r}"
