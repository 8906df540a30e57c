#include <string.h>

#include "base/memory.h"
#include "extract/input.h"
#include "project/edit/edit.h"
#include "unit/dialects.h"
#include "unit/unit.h"

#define ZOD "import {z} from 'zod';\n"
#define PYDANTIC "from pydantic import Field\n"
#define NO_FOLD "minLength and maxLength cannot be taken out of this schema"

/* `after` is the edited text, or the reason for a refusal. */
typedef struct {
    const char *before, *pattern, *after;
} edit_case;

typedef struct {
    const char *pattern;
    bool drops_lengths;
    rx_text result;  /* for the first entry */
    rx_buffer marks; /* for each entry, 'w' if narrowing it widens the schema, else '-' */
} trial;

static void edit_first(trial *t, const rx_entry *entry) {
    rx_buffer_add_byte(&t->marks, entry->narrowing_widens ? 'w' : '-');
    if (!t->result.data) {
        rx_edits edits = {0};
        const char *refusal =
            rx_edits_for_entry(test_arena, &(rx_word_index){.arena = test_arena}, entry,
                               rx_text_of(t->pattern), t->drops_lengths, &edits);
        t->result = refusal ? rx_text_copy(test_arena, rx_text_of(refusal))
                            : rx_apply_edits(test_arena, entry->file, edits);
        CHECK(!t->drops_lengths || rx_can_drop_lengths(entry) == !refusal, "%s", t->result.data);
    }
}

static rx_text read_with(trial *t, const char *name, const char *text) {
    rx_input input = test_extract(name, text);
    CHECK(input.items.count && !input.errors.count, "%s", text);
    for (size_t i = 0; i < input.items.count; i++) {
        if (input.items.items[i].entry) {
            edit_first(t, input.items.items[i].entry);
        }
    }
    rx_input_free(&input);
    return rx_buffer_finish(&t->marks, test_arena);
}

/* `frame` has an @ where each case goes. Without a pattern, a case drops lengths and sets "b". */
static void check_edits(const char *name, const char *frame, const edit_case *cases, size_t count) {
    int head = (int)strcspn(frame, "@");
    for (size_t i = 0; i < count; i++) {
        trial t = {.pattern = cases[i].pattern ? cases[i].pattern : "b",
                   .drops_lengths = !cases[i].pattern};
        read_with(
            &t, name,
            rx_format(test_arena, "%.*s%s%s", head, frame, cases[i].before, frame + head + 1));
        if (!rx_text_is(t.result, cases[i].after)) {
            CHECK_TEXT(t.result, rx_format(test_arena, "%.*s%s%s", head, frame, cases[i].after,
                                           frame + head + 1));
        }
    }
}

#define CHECK_EDITS(name, frame, cases) check_edits(name, frame, cases, RX_COUNT(cases))

RX_TEST(json_keeps_the_spelling_of_what_stays) {
    static const edit_case cases[] = {
        {"\"\\/.\\u00E9.\"", "^/[^\"\\\\]é[^\"]$", "\"^\\/[^\\\"\\\\\\\\]\\u00E9[^\\\"]$\""},
        {"\"a\"", "aé😀", "\"a\\u00e9\\ud83d\\ude00\""},
        {"\"é\"", "éè", "\"éè\""},
        {"\"\"", "\t", "\"\\t\""},
    };
    CHECK_EDITS("a.json", "{\"type\": \"string\", \"pattern\": @}", cases);
}

RX_TEST(json_in_a_string_gets_both_layers) {
    static const edit_case cases[] = {
        {"\"{\\\"pattern\\\": \\\"\\\\/.\\\"}\"", "/[^\"\\\\]",
         "\"{\\\"pattern\\\": \\\"\\\\/[^\\\\\\\"\\\\\\\\\\\\\\\\]\\\"}\""},
        {"'{\"pattern\": \"a\"}'", "a'", "'{\"pattern\": \"a''\"}'"},
        {"|\n  {\n    \"pattern\": \"a\",\n    \"maxLength\": 3\n  }", NULL,
         "|\n  {\n    \"pattern\": \"b\"\n  }"},
    };
    CHECK_EDITS("a.yaml", "guided_json: @\n", cases);
}

RX_TEST(yaml_takes_quotes_only_where_it_must) {
    static const edit_case cases[] = {
        {"^a", "^[^\"\\\\]+$", "^[^\"\\\\]+$"},
        {"&x !!str a", "[a]", "&x !!str '[a]'"},
        {"a", "a: 'b'", "'a: ''b'''"},
        {"a", "a #", "'a #'"},
        {"a", "1", "'1'"},
        {"a", "no", "'no'"},
        {"a", "2001-01-01", "'2001-01-01'"},
        {"a", "-?a", "-?a"},
        {"a", "a\t", "\"a\\t\""},
        {"'a'", "a'", "'a'''"},
        {"\"\\x41.\"", "A\\d😀", "\"\\x41\\\\d\\U0001f600\""},
        {"a.\n  b.", "^a, b,", "^a,\n  b,"},
        {"a\n  b", "ab", "ab"},
        {"\"a.\\\n  b\"", "^a-b", "\"^a-\\\n  b\""},
    };
    CHECK_EDITS("a.yaml", "type: string\npattern: @ # c\n", cases);
}

RX_TEST(yaml_blocks_stay_blocks) {
    static const edit_case cases[] = {
        {"|- # c\n  a.", "^a[']", "|- # c\n  ^a[']"},
        {">-\r\n  a\r\n  b\r", "^a b$", ">-\r\n  ^a\r\n  b$\r"},
        {"|\n  a", "^a\n", "|\n  ^a"},
        {"| # c\n  a", "a\\n", "'a\\n' # c"},
        {"|-\n  a", " a", "' a'"},
        {"|\n  a", "\n", "\"\\n\""},
    };
    CHECK_EDITS("a.yaml", "type: string\npattern: @\ntitle: t\n", cases);
}

RX_TEST(yaml_in_brackets_and_keys) {
    static const edit_case cases[] = {
        {"items: {pattern: a}", "a{2}", "items: {pattern: 'a{2}'}"},
        {"items: {pattern: a}", "a?", "items: {pattern: 'a?'}"},
        {"items: {pattern: a}", "^a$", "items: {pattern: ^a$}"},
        {"items:\n  pattern: |-\n \n    a", "b", "items:\n  pattern: 'b'"},
        {"patternProperties:\n  a: {}", "^a{2}", "patternProperties:\n  ^a{2}: {}"},
        {"patternProperties:\n  a: {}", "a:", "patternProperties:\n  'a:': {}"},
        {"patternProperties: {a: {}, b: {}}", "b",
         "patternProperties already has the new pattern as a key"},
        {"patternProperties: {: {}}", "b",
         "the new pattern cannot be written in this kind of string"},
        {"patternProperties: {a: {}, a: {}}", "b", "patternProperties has this key twice"},
    };
    CHECK_EDITS("a.yaml", "type: object\n@\n", cases);
}

RX_TEST(python_changes_delimiters_before_it_gives_up_raw) {
    static const edit_case cases[] = {
        {"r\"a\"", "a\\\"", "r\"a\\\"\""},
        {"r\"a\"", "[^\"\\\\]", "r'[^\"\\\\]'"},
        {"r\"a\"", "[\"']", "r\"\"\"[\"']\"\"\""},
        {"r\"a\"", "'\"", "r''''\"'''"},
        {"r'a'", "a\t", "'a\\t'"},
        {"\"\\d.\"", "\\d[^\"]", "\"\\d[^\\\"]\""},
        {"\"\\d\"", "\\x00", "\"\\\\x00\""},
        {"f\"a{{2}}\"", "a{2}b{3}", "f\"a{{2}}b{{3}}\""},
        {"\"\"\"a\"\"\"", "a\"", "\"\"\"a\\\"\"\"\""},
        {"(r\"^.\"  # c\n  r\"-.$\")", "^x-[^\"]$", "(r\"^x\"  # c\n  r'-[^\"]$')"},
        {"\"a\" + \"b\"", "^ab$", "\"^a\" + \"b$\""},
    };
    CHECK_EDITS("a.py", PYDANTIC "x = Field(pattern=@)\n", cases);
}

RX_TEST(a_constant_is_edited_unless_it_is_part_of_another) {
    static const edit_case cases[] = {
        {"P = \"a\"", "^a", "P = \"^a\""},
        {"P: str = \"a\"\nQ = P + \"b\"", "^a", "other strings are built from this constant"},
        {"P = \"a\"\nQ = f\"{P}b\"", "^a", "other strings are built from this constant"},
    };
    CHECK_EDITS("a.py", PYDANTIC "@\nx = Field(pattern=P)\n", cases);
}

RX_TEST(a_regexp_keeps_its_form_and_flags) {
    static const edit_case cases[] = {
        {"/a/", "a/[/]", "/a\\/[/]/"},
        {"/a/", "\\u{e9}", "the new pattern needs the u flag; add it to the regex"},
        {"/a/", "\\p{L}", "the new pattern needs the u flag; add it to the regex"},
        {"/a/", "[😀]", "the new pattern needs the u flag; add it to the regex"},
        {"/a/u", "\\u{e9}", "/\\u{e9}/u"},
        {"/a/u", "\\\"", "the new pattern is not valid with the u flag"},
        {"/a/i", "b", "/b/"},
        {"/a/gi", "b", "/b/g"},
        {"/^a/m", "b", "the pattern's flags may change what a new one means"},
        {"new RegExp('a/.')", "a\\/[^'\\\\]", "new RegExp('a/[^\\'\\\\\\\\]')"},
        {"new RegExp('a', 'u')", "\\p{L}", "new RegExp('\\\\p{L}', 'u')"},
        {"new RegExp('a')", "\\p{L}", "the new pattern needs the u flag; add it to the regex"},
    };
    CHECK_EDITS("a.js", ZOD "z.string().regex(@);\n", cases);
}

RX_TEST(javascript_strings_and_templates) {
    static const edit_case cases[] = {
        {"pattern: `a`", "a`${", "pattern: `a\\`$\\{`"},
        {"pattern: String.raw`a`", "[^\"\\\\]", "pattern: String.raw`[^\"\\\\]`"},
        {"pattern: String.raw`a`", "`\\d", "pattern: \"`\\\\d\""},
        {"pattern: A + 'b'", "^ab", "the pattern is put together from constants"},
        {"patternProperties: {A}", "^a",
         "the new pattern cannot be written in this kind of string"},
        {"patternProperties: {a: {}}", "^a", "patternProperties: {\"^a\": {}}"},
    };
    CHECK_EDITS("a.js", "const A = 'a'; f({type: 'object', properties: {}, @});\n", cases);
}

RX_TEST(lengths_leave_json_with_their_commas) {
    static const edit_case cases[] = {
        {"\"minLength\": 1, \"pattern\": \"a\", \"maxLength\": 2", NULL, "\"pattern\": \"b\""},
        {"\"pattern\":\"a\",\"maxLength\":2,\"minLength\":1", NULL, "\"pattern\":\"b\""},
        {"\r\n \"pattern\": \"a\", // x,\r\n \"minLength\": 1,\r\n \"maxLength\": 2 // y\r\n", NULL,
         "\r\n \"pattern\": \"b\" // x,\r\n // y\r\n"},
        {" \"minLength\": 1\n, \"pattern\": \"a\"\n, \"maxLength\": 2\n", NULL,
         "\n\"pattern\": \"b\"\n"},
        {"\"pattern\": \"a\", \"maxLength\": 2, \"maxLength\": 3", NULL, NO_FOLD},
    };
    CHECK_EDITS("a.jsonc", "{\"type\": \"array\", \"items\": {@}}", cases);
}

RX_TEST(lengths_leave_yaml_with_their_lines) {
    static const edit_case cases[] = {
        {"- minLength: 1\n  maxLength: 2\n  pattern: a\n", NULL, "- pattern: b\n"},
        {"- minLength: 1 # c\n  pattern: a\n", NULL, "- # c\n  pattern: b\n"},
        {"- pattern: a\n  maxLength: 2", NULL, "- pattern: b"},
        {"- pattern: a\n  maxLength: 2 # c\n", NULL, "- pattern: b\n  # c\n"},
        {"- {maxLength: 2, pattern: a, minLength: 1}", NULL, "- {pattern: b}"},
        {"- &s {pattern: a, maxLength: 2}\n- *s", NULL, "- &s {pattern: b}\n- *s"},
        {"- {pattern: &p a, maxLength: 2}\n- {pattern: *p}", NULL, NO_FOLD},
        {"- {title: &p a}\n- {pattern: *p, maxLength: 2}", NULL, NO_FOLD},
        {"- {pattern: a, maxLength: &n 2}", NULL, NO_FOLD},
        {"- &s {maxLength: 2}\n- {<<: *s, pattern: a}", NULL, NO_FOLD},
        {"- &s {pattern: a, maxLength: 2}\n- {<<: *s, maxLength: 3}", NULL, NO_FOLD},
    };
    CHECK_EDITS("a.yaml", "$id: x\nallOf:\n@", cases);
}

RX_TEST(lengths_stay_in_source_code) {
    static const edit_case python[] = {
        {"x = Field(pattern='a', max_length=2)", NULL, NO_FOLD},
        {"S = {'type': 'string', 'pattern': 'a', 'maxLength': 2}", NULL, NO_FOLD},
    };
    CHECK_EDITS("a.py", PYDANTIC "@\n", python);
    static const edit_case javascript[] = {
        {"export const S = {type: 'string', maxLength: 2, pattern: 'a'}", NULL, NO_FOLD},
        {"z.string().max(2).regex(/a/)", NULL, "z.string().regex(/b/)"},
        {"z.string().max(2).trim().regex(/a/)", NULL, NO_FOLD},
    };
    CHECK_EDITS("a.js", ZOD "@;\n", javascript);
}

RX_TEST(narrowing_widens_wherever_a_negation_leads) {
    static const char *const cases[][3] = {
        {"a.yaml",
         "{$id: x, pattern: a, not: {items: {pattern: b}}, if: {pattern: c}, then: {pattern: d}}",
         "-ww-"},
        {"a.yaml",
         "{$id: x, oneOf: [{propertyNames: {pattern: a}}], patternProperties: {b: {pattern: c}}}",
         "ww-"},
        {"a.yaml",
         "{$id: x, contains: {pattern: a}, items: {contains: {pattern: b}, maxContains: 1}}", "-w"},
        {"a.yaml",
         "{$defs: {a: {pattern: a}, b: {pattern: b}}, $ref: '#/$defs/a', not: {$ref: '#/$defs/a'}}",
         "w-"},
        {"a.yaml",
         "{$defs: {a: {$anchor: a, pattern: a}, b: {$id: b, pattern: b}}, not: {$ref: '#a'}}",
         "w-"},
        {"a.yaml", "- {type: string, pattern: &p a}\n- {$id: x, pattern: b, not: {pattern: *p}}",
         "w-w"},
        {"a.yaml",
         "{openapi: 3.1.0, components: {schemas: {A: {pattern: a}, B: {oneOf: [{$ref: "
         "'#/components/schemas/A'}]}}}}",
         "w"},
        {"a.yaml",
         "A: {type: string, pattern: a}\nB: {type: object, properties: {}, not: {$ref: '#/A'}}",
         "w"},
        {"a.py",
         "A = {'type': 'string', 'pattern': 'a'}\nB = {'$id': 'x', 'pattern': 'b', 'not': A}",
         "w-"},
        {"a.js",
         "const A = {type: 'string', pattern: 'a'};\nf({$id: 'x', pattern: 'b', oneOf: [A]})",
         "w-"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text marks = read_with(&(trial){.pattern = "z"}, cases[i][0], cases[i][1]);
        CHECK(rx_text_is(marks, cases[i][2]), "%s: %s", cases[i][1], marks.data);
    }
}
