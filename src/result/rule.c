#include "result/rule.h"

#include "base/suggest.h"

static const rx_rule rules[RX_RULE_COUNT] = {
    [RX_RULE_ANCHOR] =
        {"anchor",
         "An anchor is rejected, ignored or read another way",
         "A backend generates the whole text, so it has little use for anchors. xgrammar ignores "
         "^ and $ wherever they stand, and reads \\A and \\Z as letters. guidance takes them only "
         "at the very edges. outlines rejects a regex that opens with one, and a schema pattern "
         "that has ^ or $ without the other. Python's $ also matches before a final newline.",
         "in a regex, leave anchors out; in a schema, describe the whole value in ^(?:...)$",
         {"^abc$", "regex", "python", "outlines"}},
    [RX_RULE_ATOMIC_GROUP] =
        {"atomic-group",
         "An atomic group or possessive quantifier is rejected or may backtrack",
         "(?>...) and a++ never give back what they took. Backends reject them, or read the "
         "second + as another quantifier, which allows more.",
         "use a plain group or quantifier",
         {"a++ab|c", "regex", "python", "guidance"}},
    [RX_RULE_BACKREFERENCE] =
        {"backreference",
         "A backreference is not supported",
         "Matching the same text twice is beyond an automaton, so no backend can enforce it.",
         "write out the alternatives, or check this rule in the application",
         {"(a|b)\\1", "regex", "python", "guidance"}},
    [RX_RULE_BROKEN_KEYWORD] =
        {"broken-keyword",
         "The backend gets a keyword of the schema wrong",
         "The keyword is read, but what the backend builds from it lets broken JSON or an invalid "
         "value through, such as February 31, or cannot emit a whole type of value. "
         "xgrammar takes raw control characters "
         "in a string that has a length, and outlines writes the branches of allOf one after "
         "another.",
         "say it another way, such as with a pattern or one merged schema, or use another backend",
         {"schemas: [{schema: {type: string, maxLength: 9}}]", NULL, NULL, "xgrammar@0.2.8"}},
    [RX_RULE_CASE_FOLDING] =
        {"case-folding",
         "Ignoring case covers other characters",
         "Dialects disagree on which letters are the same but for case. Some fold only ASCII, "
         "most also pair k with the Kelvin sign, and Python pairs i with two Turkish letters.",
         "write both cases out, as in [Ii]",
         {"(?i)id", "regex", "python", "guidance"}},
    [RX_RULE_CLASS_SYNTAX] =
        {"class-syntax",
         "A bracketed class is rejected or read another way",
         "Dialects disagree on a dash beside a class escape, on empty classes and on brackets "
         "inside a class. xgrammar spells a class out and parses it again, so [\\w-.] becomes a "
         "backward range, [\\^a] is negated, and \\xe9 swallows the hex digits after it.",
         "put a literal dash last and a caret anywhere but first, and escape brackets",
         {"^[\\w-.]+$", "schema", "ecma", "outlines"}},
    [RX_RULE_CLOSED_OBJECT] =
        {"closed-object",
         "An option of the server forbids keys that the schema allows",
         "Started with disable_additional_properties, vLLM adds additionalProperties: false to "
         "each object that declares properties and leaves that keyword out. The schema is judged "
         "as it is then.",
         "write additionalProperties wherever other keys are wanted",
         {"schemas: [{schema: {type: object, properties: {a: {type: integer}}}}]", NULL, NULL,
          "vllm/guidance --server-option disable_additional_properties"}},
    [RX_RULE_CONSTRAINT_DROPPED] =
        {"constraint-dropped",
         "The backend ignores the pattern, or a length beside it",
         "The schema compiles without complaint, and the constraint has no effect. outlines "
         "ignores "
         "patternProperties and propertyNames, and a pattern that stands beside a length, an enum "
         "or a combination of schemas. xgrammar ignores a pattern beside a format that it knows, "
         "and a length beside a pattern.",
         "use another backend or validate afterwards; for a string, let the pattern stand alone",
         {"^x-", "key", "ecma", "outlines"}},
    [RX_RULE_CUT_AFTER_ESCAPE] =
        {"cut-after-escape",
         "The rest of the pattern is dropped after a character that JSON escapes",
         "In a schema, older versions of guidance end a sequence at the first stretch of literal "
         "text that holds a quote, a backslash or a control character.",
         "move to llguidance 1.7.2 or later",
         {"^C:\\\\[a-z]+$", "schema", "ecma", "guidance@1.3.0"}},
    [RX_RULE_DEAD_TRIGGER] =
        {"dead-trigger",
         "A trigger of a structural tag can never start its tag",
         "Free text cannot spell an excluded text, or the end of the tag around it, so a trigger "
         "that holds one is never reached. On guidance, so it is with one that holds another "
         "trigger, and one that no tag begins with is plain text.",
         "make each trigger the start of a tag, with no other trigger or excluded text in it",
         {"{\"response_format\": {\"type\": \"structural_tag\", \"format\": {\"type\": "
          "\"triggered_tags\", \"triggers\": [\"<call\"], \"excludes\": [\"<c\"], \"tags\": "
          "[{\"begin\": \"<call>\", \"content\": {\"type\": \"any_text\"}, \"end\": \".\"}]}}}",
          "rxcompat_example.json", NULL, "xgrammar"}},
    [RX_RULE_DIGIT_CLASS] =
        {"digit-class",
         "\\d or \\D covers other characters",
         "\\d means 0-9 in JSON Schema and on xgrammar, and a decimal digit of any script in "
         "Python, in Rust and on outlines. guidance reads it the first way in a schema and the "
         "second in a regex.",
         "write [0-9] for \\d, and [^0-9] for \\D",
         {"^\\d{6}$", "schema", "ecma", "outlines"}},
    [RX_RULE_DOT] = {"dot",
                     "The dot covers other characters",
                     "The dot leaves out the newline in most dialects, and three more line ends in "
                     "ECMAScript. On xgrammar it leaves out nothing.",
                     "name what is allowed, as in [^\\n]",
                     {"a.b", "regex", "python", "xgrammar"}},
    [RX_RULE_EMPTY_LANGUAGE] =
        {"empty-language",
         "No text matches the pattern",
         "Nothing can be generated, so the request fails or never ends well. The usual cause is "
         "an anchor or a look-around that contradicts what stands beside it.",
         "remove the part that can never match",
         {"a[^\\s\\S]", "regex", "python", "xgrammar"}},
    [RX_RULE_EMPTY_RULE] = {"empty-rule",
                            "A rule of a grammar can produce no text",
                            "The backend lets the model start on such a rule, and the output can "
                            "then never end. The usual cause is recursion with no way out.",
                            "add an alternative that does not lead back into the rule",
                            {"root ::= \"(\" root \")\"", "rxcompat_example.gbnf", NULL,
                             "xgrammar"}},
    [RX_RULE_EMPTY_SCHEMA] =
        {"empty-schema",
         "The schema of the answer constrains nothing",
         "A schema with no keyword that speaks of the value allows any JSON, even a bare number. "
         "It is what a failed export leaves, and what a backend sees when it is sent the "
         "{name, schema} wrapper of response_format in place of the schema.",
         "send the schema that you mean; for any object, write {\"type\": \"object\"}",
         {"{\"structured_outputs\": {\"json\": {}}}", "rxcompat_example.json", NULL, "xgrammar"}},
    [RX_RULE_ESCAPE] =
        {"escape",
         "An escape is rejected or read another way",
         "Only a few escapes mean the same everywhere. Rust's parser, in guidance and outlines, "
         "rejects octal and unknown letters, and reads \\< and \\> as word boundaries. xgrammar "
         "takes every hex digit after \\x, and reads an unknown escape as its letter.",
         "write the character itself, or \\u with four hex digits",
         {"\\x41B", "regex", "python", "xgrammar"}},
    [RX_RULE_EXAMPLE_CONTRADICTED] =
        {"example-contradicted",
         "The pattern, as its author meant it, contradicts an example",
         "The source dialect refuses an accept example, or accepts a reject example, so the "
         "pattern or the example is wrong on any backend. A pattern in a schema is searched for: "
         "without ^ and $ it accepts every value that contains a match.",
         "correct the pattern or the example",
         {"{\"regexes\": [{\"pattern\": \"[0-9]{4}\", \"accept\": [\"123\"]}]}", NULL, NULL,
          "guidance"}},
    [RX_RULE_EXAMPLE_GAINED] =
        {"example-gained",
         "The backend can emit a reject example",
         "The inventory says that this value must never be generated, and the backend allows it. "
         "The other findings on the pattern give the cause.",
         "change the pattern until the backend refuses this, or validate afterwards",
         {"{\"regexes\": [{\"pattern\": \"a.b\", \"reject\": [\"a\\nb\"]}]}", NULL, NULL,
          "xgrammar"}},
    [RX_RULE_EXAMPLE_LOST] =
        {"example-lost",
         "The backend cannot emit an accept example",
         "The inventory says that this value must be possible, and the backend can emit no "
         "spelling of it. The other findings on the pattern give the cause. If a token of several "
         "characters would get it through, as under stops-after-match, this is only a note.",
         "change the pattern until the backend allows this, or use another backend",
         {"{\"regexes\": [{\"pattern\": \"on|once\", \"accept\": [\"once\"]}]}", NULL, NULL,
          "outlines"}},
    [RX_RULE_GREEDY_TERMINAL] =
        {"greedy-terminal",
         "A terminal swallows the text that should follow it",
         "llguidance cuts the output into terminals as it goes. Any terminal that can take the "
         "next byte does, and never gives it back. What should have started there is lost, and the "
         "output may be unable to end. A GBNF grammar is converted to terminals too.",
         "put it and what follows it into one terminal, or into a lazy rule: text[lazy]: /.*END/",
         {"start: /[A-Za-z ]+/ \"END\"", "rxcompat_example.lark", NULL, "guidance"}},
    [RX_RULE_HIDDEN_KEYWORD] =
        {"hidden-keyword",
         "The server drops a keyword of a tool before the model sees it",
         "Ollama constrains no call, and only shows the tools to the model. Of a property it keeps "
         "type, anyOf, items, enum, properties, required and description, so a pattern, a bound "
         "or a $ref vanishes.",
         "say it in the description, write references out, and validate the arguments",
         {"{\"name\": \"f\", \"inputSchema\": {\"type\": \"object\", \"properties\": "
          "{\"n\": {\"type\": \"integer\", \"minimum\": 1}}}}",
          "rxcompat_example.json", NULL, "ollama"}},
    [RX_RULE_IGNORED_FIELD] =
        {"ignored-field",
         "The server does not read this field of a request",
         "vLLM dropped the guided_* fields in favour of structured_outputs. It does not refuse a "
         "request that still has them, or a field that is misspelt or meant for another server: it "
         "answers without any constraint. A forced call to a tool also displaces a constraint.",
         "move the constraint to structured_outputs or response_format",
         {"{\"model\": \"m\", \"prompt\": \"p\", \"guided_regex\": \"a+\"}",
          "rxcompat_example.json", NULL, "vllm@0.33/xgrammar"}},
    [RX_RULE_IGNORED_KEYWORD] =
        {"ignored-keyword",
         "The backend silently ignores a keyword of the schema",
         "The schema compiles without complaint, and the keyword has no effect, or only part of "
         "its effect. Backends often read just one of several keywords that stand together, and "
         "none at all without a type. A keyword that could change nothing is not reported.",
         "validate the output afterwards, or use a backend that enforces the keyword",
         {"schemas: [{schema: {type: integer, multipleOf: 5}}]", NULL, NULL, "outlines"}},
    [RX_RULE_INLINE_FLAGS] =
        {"inline-flags",
         "An inline flag is rejected or read another way",
         "xgrammar takes no flags, except (?i) at the very start of a schema pattern. The others "
         "take Rust's flags, which lack Python's (?a).",
         "write out what the flag means, as in [Aa] for (?i)a",
         {"(?i)yes", "regex", "python", "xgrammar"}},
    [RX_RULE_INVALID_JSON] =
        {"invalid-json",
         "A schema is sent as a string that is not JSON",
         "Servers and backends parse such a string strictly, so a missing brace, single quotes, a "
         "comment or a trailing comma fails the request.",
         "correct the JSON, or send the schema as an object",
         {"{\"structured_outputs\": {\"json\": \"{'type': 'string'}\"}}", "rxcompat_example.json",
          NULL, "xgrammar"}},
    [RX_RULE_INVALID_PATTERN] =
        {"invalid-pattern",
         "The pattern is not valid in its source dialect",
         "A pattern that its own dialect rejects has no meaning to compare. The source is python "
         "for a regex and ecma in a JSON Schema, unless --from or the entry names another.",
         "correct the pattern, or name its dialect with --from",
         {"(a", "regex", "python", "xgrammar"}},
    [RX_RULE_JSON_ESCAPE] =
        {"json-escape",
         "A value that needs a JSON escape cannot be emitted",
         "The backend matches the pattern against the JSON text and not against the value. A "
         "quote, a backslash or a control character is written there as an escape, which the "
         "pattern does not describe, or which counts as several characters.",
         "if these characters are not needed, leave them out, as in [^\"\\\\\\x00-\\x1f]",
         {"^a.b$", "schema", "ecma", "xgrammar"}},
    [RX_RULE_LAZY_QUANTIFIER] =
        {"lazy-quantifier",
         "A lazy quantifier ends the text at the first match",
         "outlines keeps only the match that a search would find first. A lazy quantifier prefers "
         "the shortest, so nothing longer can be generated.",
         "make the quantifier greedy",
         {"a+?", "regex", "python", "outlines"}},
    [RX_RULE_LEAKY_GROUP] =
        {"leaky-group",
         "An optional group lets a repeat at its edge match on its own",
         "In a schema, xgrammar makes a group optional with a shortcut from its first state to its "
         "last. If the group opens or closes with a repeat, the repeat can run without the rest: "
         "[0-9](\\.[0-9]+)? allows 12, and a([a-z-]*[a-z])? allows a-. A group under {n,} can "
         "leak in the same way.",
         "write {0,1} in place of ?, and * or + in place of {n,}",
         {"^[0-9](\\.[0-9]+)?$", "schema", "ecma", "xgrammar"}},
    [RX_RULE_LEFTMOST_FIRST] =
        {"leftmost-first",
         "An earlier match hides a longer one",
         "outlines keeps only the match that a search would find first. Once a preferred "
         "alternative has matched, the later ones are dropped, even those that would go on.",
         "put the longer alternative first",
         {"on|once", "regex", "python", "outlines"}},
    [RX_RULE_LITERAL_BRACE] =
        {"literal-brace",
         "A brace that is no quantifier is rejected or read another way",
         "Python, and ECMAScript without the u flag, read a brace as itself if it starts no "
         "quantifier. Backends reject it. {,n} is a quantifier in Python alone.",
         "escape a literal brace as \\{, and write {0,n} for {,n}",
         {"{a}", "regex", "python", "xgrammar"}},
    [RX_RULE_LOOKAROUND] =
        {"lookaround",
         "A look-ahead or look-behind is rejected or ignored",
         "No backend enforces look-around. Most reject it. In a schema, xgrammar skips a "
         "look-ahead with only a line in the server's log, and enforces the rest.",
         "say it without look-around, or check this rule in the application",
         {"^(?!-)[a-z-]+$", "schema", "ecma", "xgrammar"}},
    [RX_RULE_LOST_DOCUMENT] =
        {"lost-document",
         "The backend cannot emit a document that the schema allows",
         "Most backends emit only the members that a schema declares, in the order of their "
         "declaration, and numbers in one spelling. As a rule that does no harm, and a schema gets "
         "one note. It is a warning where a map or a list can only be empty, where a member that "
         "the schema describes can never appear, and where the backend after --from could emit "
         "the document.",
         "declare what the output may hold, or forbid the rest, as with additionalProperties",
         {"schemas: [{schema: {type: object, maxProperties: 5}}]", NULL, NULL, "xgrammar@0.2.8"}},
    [RX_RULE_LOST_FLAGS] =
        {"lost-flags",
         "The flags of a compiled regex never reach the backend",
         "A JSON Schema pattern is only text. Pydantic and Zod validate with the flags of a regex, "
         "and leave them out of the schema that they export, so the backend enforces another "
         "pattern than the application does. Verdicts are about the pattern without its flags.",
         "write the pattern so that it needs no flags, such as [a-zA-Z] to ignore case",
         {"import pydantic, re; pydantic.Field(pattern=re.compile(\"^[a-z]+$\", re.I))",
          "rxcompat_example.py", NULL, "guidance"}},
    [RX_RULE_MISREAD_GRAMMAR] =
        {"misread-grammar",
         "A grammar is read so that its texts change",
         "vLLM before 0.31 rewrites Lark as EBNF line by line, and llguidance rewrites GBNF as "
         "Lark. Neither says when that changes a meaning: [x] becomes a class, %ignore is dropped, "
         "and a dot no longer takes a line feed.",
         "write the grammar in the syntax of the backend",
         {"root ::= \"a\" . \"b\"", "rxcompat_example.gbnf", NULL, "guidance"}},
    [RX_RULE_NAMED_GROUP] =
        {"named-group",
         "A named group is rejected",
         "Dialects spell named groups differently and allow different names. A backend returns "
         "no groups, so the name does nothing there.",
         "use a plain group, (?:...)",
         {"(?P<year>[0-9]{4})", "regex", "python", "xgrammar"}},
    [RX_RULE_NOT_ANALYSABLE] =
        {"not-analysable",
         "A constraint is built at run time",
         "Source code is read, never run. A pattern that comes from a call, a parameter, another "
         "module or a string with fields is listed, but nothing is known of it.",
         "write it as a literal, or pipe the schema that the program builds into rxcompat",
         {"import pydantic; pydantic.Field(pattern=f\"^{prefix}-[0-9]+$\")", "rxcompat_example.py",
          NULL, "guidance"}},
    [RX_RULE_ORDER_DEPENDENCE] =
        {"order-dependence",
         "What the server does depends on which request comes first",
         "With the backend left at auto, vLLM picks one for each request, but before 0.35 its "
         "engine keeps the "
         "backend of the first request that it serves. Requests that resolve to another are then "
         "refused, or are compiled by a backend that was not checked for them.",
         "start the server with one backend named; 'rxcompat audit' says which serves most",
         {"schemas: [{schema: {type: string}}, {schema: {type: integer, multipleOf: 5}}]", NULL,
          NULL, "vllm@0.33/auto"}},
    [RX_RULE_OTHER_SYNTAX] =
        {"other-syntax",
         "Some other construct is rejected or read another way",
         "This covers what has no rule of its own, such as comments, raw control characters and "
         "patterns that are nested too deeply for a backend.",
         "write this part in plainer syntax",
         {"a(?#note)b", "regex", "python", "guidance"}},
    [RX_RULE_PASTED_PATTERN] =
        {"pasted-pattern",
         "The pattern changes when it is pasted between quotes",
         "outlines cuts off the first and last character of a schema pattern if they are ^ and $, "
         "without parsing it, and pastes the rest between quotes. An escaped dollar loses its "
         "second half, and the backslash then escapes the quote.",
         "write a final literal dollar as [$], and anchor both ends",
         {"^5\\$", "schema", "ecma", "outlines"}},
    [RX_RULE_POSIX_CLASS] =
        {"posix-class",
         "A POSIX class is read on one side only",
         "[[:alpha:]] is a letter in Rust, PCRE2, RE2 and Oniguruma. In Python, in ECMAScript "
         "and on xgrammar it is one of the characters [:alph, followed by a bracket.",
         "write the ranges out, as in [A-Za-z]",
         {"[[:alpha:]]", "regex", "rust", "xgrammar"}},
    [RX_RULE_QUANTIFIER] =
        {"quantifier",
         "A quantifier is rejected or read another way",
         "Dialects disagree on a quantifier after another or after an anchor, on spaces in "
         "braces, and on the largest count.",
         "put what is repeated in a group, and write counts as {n}, {n,} or {n,m}",
         {"a{2}{3}", "regex", "rust", "xgrammar"}},
    [RX_RULE_QUOTE_LEAK] =
        {"quote-leak",
         "A negated class lets a quote or a backslash through",
         "When a class takes every control character, guidance allows all of JSON's short "
         "escapes for it, and so also \\\" and \\\\.",
         "leave control characters out too, as in [^\"\\x00-\\x1f]",
         {"^[^,\"]+$", "schema", "ecma", "guidance"}},
    [RX_RULE_REFUSED_GRAMMAR] =
        {"refused-grammar",
         "The backend rejects a grammar or a structural tag",
         "It does not compile, or is too much for the parser once the output gets there. The "
         "backends differ in their "
         "escapes, names and operators, and in whether they take left recursion.",
         "correct the grammar, or use another backend",
         {"root ::= root \"a\" | \"a\"", "rxcompat_example.gbnf", NULL, "llama.cpp"}},
    [RX_RULE_REFUSED_REQUEST] =
        {"refused-request",
         "The server refuses the request as a whole",
         "Its fields conflict or have the wrong shape, or the server cannot constrain its tools "
         "as it asks. All tools of a request are compiled together, so one that is refused fails "
         "the others too.",
         "correct the request",
         {"{\"model\": \"m\", \"prompt\": \"p\", \"structured_outputs\": {\"choice\": []}}",
          "rxcompat_example.json", NULL, "vllm"}},
    [RX_RULE_SET_OPERATION] =
        {"set-operation",
         "Brackets or a doubled sign inside a class are read another way",
         "In Rust's syntax a [ inside a class opens another, and &&, -- and ~~ combine classes. "
         "In Python, in ECMAScript and on xgrammar they are plain characters.",
         "escape these characters, or write the resulting ranges out",
         {"[a-z&&[^b]]", "regex", "rust", "xgrammar"}},
    [RX_RULE_SLOW_COMPILE] =
        {"slow-compile",
         "The backend takes seconds to compile this, or gives up",
         "outlines builds its whole automaton in advance and walks every token through each state, "
         "so a large count, or a count whose start is not known, takes it very long. xgrammar and "
         "guidance have limits of their own. Recent releases of vLLM refuse a request that is not "
         "compiled in time.",
         "lower the count, or leave it open and check the length afterwards",
         {"[a-z]*a[a-z]{20}", "regex", "python", "outlines"}},
    [RX_RULE_SPACE_CLASS] =
        {"space-class",
         "\\s or \\S covers other characters",
         "Every dialect has its own idea of white space. xgrammar knows hardly any beyond ASCII, "
         "Python adds four control characters, and ECMAScript the byte order mark. LM Format "
         "Enforcer also has rules of its own for spaces in a string.",
         "name the characters, as in [ \\t\\n]",
         {"\\S", "regex", "python", "xgrammar"}},
    [RX_RULE_SPECIAL_TOKEN] =
        {"special-token",
         "The pattern can spell a special token of which the backend is not told",
         "With a Mistral tokenizer, vLLM hands the backend control tokens such as [TOOL_CALLS] as "
         "ordinary text. Where a pattern allows that text, the model may emit the control token "
         "instead, and the output then fails the pattern or is taken for a tool call. xgrammar "
         "0.2.9 also lets the name of the end token complete a match, which ends the output early.",
         "keep [ out of the class, or use another backend",
         {".+", "regex", "python", "vllm@0.33/xgrammar --tokenizer tekken"}},
    [RX_RULE_SPLIT_CHARACTER] =
        {"split-character",
         "Tokens for parts of a character count as characters of their own",
         "A byte-level BPE has tokens that hold part of a character. vLLM tells outlines that some "
         "of those are U+FFFD, so where a pattern allows that twice, the model can emit any "
         "character that they spell together. The text may then be too short, or hold a character "
         "that a class excludes. Text in ASCII is not affected.",
         "list the characters that you allow, or use another backend",
         {".{4}", "regex", "python", "vllm@0.36/outlines"}},
    [RX_RULE_STOPS_AFTER_MATCH] =
        {"stops-after-match",
         "The text cannot go on from a point where it already matches",
         "Once the text so far is a match, outlines refuses a token that ends one byte later "
         "without being a match again. With [0-9]+(\\.[0-9]+)? it refuses the dot after 1, and "
         "so never emits 1.5. Only a longer token can get past. Where that token would go on "
         "into a letter, as for once|on, most vocabularies have one, and this is only a note.",
         "end the pattern with a delimiter, or use a JSON Schema, whose closing quote is one",
         {"[0-9]+(\\.[0-9]+)?", "regex", "python", "outlines"}},
    [RX_RULE_UNCONSTRAINED_TOOL] =
        {"unconstrained-tool",
         "Nothing holds the model to the schema of a tool",
         "Whether a server constrains the arguments of a call depends on tool_choice, on strict "
         "and on its tool parser. Where it does not, the model may write any arguments, and the "
         "schema is not judged. That is a warning for a tool that asks to be strict, and a note "
         "for any other.",
         "validate the arguments afterwards, or mark the tool strict and use a release and a tool "
         "parser that enforce that",
         {"{\"model\": \"m\", \"messages\": [], \"tools\": [{\"type\": \"function\", \"function\": "
          "{\"name\": \"f\", \"strict\": true, \"parameters\": {\"type\": \"object\"}}}]}",
          "rxcompat_example.json", NULL, "vllm --tool-parser pythonic"}},
    [RX_RULE_UNESCAPED_JSON] =
        {"unescaped-json",
         "The pattern is matched against raw JSON text",
         "The backend pastes the pattern between the quotes of a JSON string. If it can match a "
         "quote, a backslash or a control character, the model can end the string early, write "
         "invalid JSON, or spell a forbidden character as an escape.",
         "leave out what JSON escapes, as in [^\"\\\\\\x00-\\x1f]",
         {"^.+$", "schema", "ecma", "outlines"}},
    [RX_RULE_UNGROUPED_ALTERNATION] =
        {"ungrouped-alternation",
         "Alternatives are pasted between quotes without a group",
         "outlines turns the schema pattern a|b into \"a|b\". The first branch then has only the "
         "opening quote, and the last only the closing one.",
         "put the alternatives in a group",
         {"small|large", "schema", "ecma", "outlines"}},
    [RX_RULE_UNICODE_PROPERTY] =
        {"unicode-property",
         "A Unicode property is rejected or covers other characters",
         "xgrammar has no \\p{...}, and inside a class reads it as plain letters. The others "
         "differ in the names that they take and in their version of Unicode.",
         "list the ranges that you need",
         {"^\\p{L}+$", "schema", "ecma", "xgrammar"}},
    [RX_RULE_UNMEASURED] =
        {"unmeasured",
         "a hosted API takes the pattern, and nobody has measured what it means there",
         "The profile of a hosted API rests on documents. They say which patterns it takes, but "
         "not which texts it then emits, so the verdict is unknown. This never fails a run.",
         "validate the output, or try it with 'rxcompat replay'",
         {"^[a-z]+$", "schema", "ecma", "openai"}},
    [RX_RULE_UNPARSED_GRAMMAR] =
        {"unparsed-grammar",
         "The backend writes a grammar that it cannot parse itself",
         "llama.cpp turns a schema into a grammar as text. An escape such as \\d, or a count in "
         "the thousands, gives one that does not parse. Some builds then refuse the request, and "
         "others answer it with no constraint at all. One such tool does that to every tool of a "
         "request. Ollama also cuts a long grammar off, and says 'model runner has unexpectedly "
         "stopped'.",
         "write classes out, as in [0-9], and keep counts and lengths under 2000",
         {"^\\d+$", "schema", "ecma", "llama.cpp@b9222"}},
    [RX_RULE_UNPROVED] =
        {"unproved",
         "rxcompat could not decide whether the meaning changes",
         "The pattern is beyond what an automaton can express, or the proof is beyond a limit. "
         "rxcompat never takes that for \"same\".",
         "simplify the pattern, or try it on the real backend",
         {"(a|b)\\1", "regex", "python", "ecma"}},
    [RX_RULE_UNSUPPORTED_KEYWORD] =
        {"unsupported-keyword",
         "The backend, or its server, rejects a keyword of the schema",
         "A schema with this keyword, or with this value of it, does not compile, so every request "
         "that has it fails.",
         "remove the keyword and validate the output afterwards, or use another backend",
         {"^x-", "propertyNames", "ecma", "guidance"}},
    [RX_RULE_UNUSED_IGNORE] =
        {"unused-ignore",
         "An ignore comment has nothing to ignore",
         "The comment names a rule that the pattern beside or below it does not break on these "
         "targets, names no known rule, or is malformed. Left there, it would hide a later fault.",
         "remove the rule from the comment, or move the comment to its pattern",
         {"regexes: [{pattern: abc}]  # rxcompat: ignore[dot]", NULL, NULL, "xgrammar"}},
    [RX_RULE_UNUSED_RULE] = {"unused-rule",
                             "Nothing leads to a rule of a grammar",
                             "It has no effect on the output. A reference to it may be missing, or "
                             "a later rule of the same name replaces it.",
                             "refer to it, or remove it",
                             {"root ::= \"a\"\nother ::= \"b\"", "rxcompat_example.gbnf", NULL,
                              "xgrammar"}},
    [RX_RULE_UTF16_UNITS] =
        {"utf16-units",
         "One side counts UTF-16 code units, and the other characters",
         "A pattern that ECMAScript accepts only without the u flag, for instance because of \\- "
         "or \\_, sees an emoji as two characters. Backends see one.",
         "remove needless escapes, so that the pattern is valid with the u flag",
         {"^\\-[^\\x00-\\x7f]$", "schema", "ecma", "guidance"}},
    [RX_RULE_WHOLE_MATCH] =
        {"whole-match",
         "One side matches the whole value, and the other searches in it",
         "In JSON Schema a value is valid if it contains a match. xgrammar and outlines generate "
         "only the match itself, so ^https:// allows nothing after the slashes.",
         "if the whole value is meant, write ^...$; otherwise say what may stand around it",
         {"^https://", "schema", "ecma", "xgrammar"}},
    [RX_RULE_WORD_BOUNDARY] =
        {"word-boundary",
         "A word boundary is rejected or read another way",
         "Backends reject \\b and \\B, though outlines takes the ASCII form (?-u:\\b) after a "
         "character. Among other dialects they differ as \\w does.",
         "remove it, or write out the characters that may stand beside the word",
         {"\\bcat\\b", "regex", "python", "guidance"}},
    [RX_RULE_WORD_CLASS] =
        {"word-class",
         "\\w or \\W covers other characters",
         "\\w is ASCII in JSON Schema and on xgrammar. Python adds the letters and numbers of "
         "every script; Rust adds letters, decimal digits and combining marks.",
         "write [A-Za-z0-9_] for \\w, or list the letters that you need",
         {"\\w+", "regex", "python", "xgrammar"}},
};

size_t rx_rule_count(void) {
    return RX_RULE_COUNT;
}

const rx_rule *rx_rule_at(size_t index) {
    return &rules[index];
}

const rx_rule *rx_rule_find(rx_text name) {
    for (size_t i = 0; i < RX_RULE_COUNT; i++) {
        if (rx_text_is(name, rules[i].name)) {
            return &rules[i];
        }
    }
    return NULL;
}

rx_rule_id rx_rule_id_of(const rx_rule *rule) {
    return (rx_rule_id)(rule - rules);
}

const char *rx_unknown_rule_message(rx_arena *arena, rx_text name) {
    rx_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < RX_RULE_COUNT; i++) {
        rx_suggest(&suggestion, rules[i].name);
    }
    return rx_format(arena, "unknown rule '%.*s'%s", RX_TEXT_ARGS(name),
                     suggestion.best ? rx_suggestion_hint(arena, &suggestion)
                                     : "; 'rxcompat explain' lists the rules");
}
