#include "fuzz/support/reading.h"

#include <string.h>

#include "base/memory.h"
#include "check/request.h"
#include "document/literal.h"
#include "extract/dispatch/file.h"
#include "extract/javascript/tokens.h"
#include "project/edit/edit.h"
#include "server/member.h"
#include "server/route.h"

enum { MAX_ROUTED_SCHEMAS = 2 };

/* What is written in place of a pattern, or after it: each is hard for some style of string. */
static const char *const replacements[] = {
    "x",     "\\d\\\\", "\"",         "'",   "'''\"\"\"", "`${a}`", "\\/[\\/]", " #: ", "\n",
    "\t\r ", "é😀",      "\u2028\x7f", "{a}", ",]",        "- ",     "\\\"",     "null", "\\u0041",
};

static const char *const targets[] = {
    "vllm/auto", "xgrammar", "guidance", "outlines", "lmfe", "vllm@0.11/auto", "xgrammar@0.1.25",
};

typedef struct {
    rx_arena *arena;
    rx_text text;
    uint32_t hash; /* of the text; it makes the choices, so that an input is just a file */
    RX_VECTOR(rx_text) patterns;
    size_t errors, schemas, members;
    /* The pattern to replace; SIZE_MAX for none. */
    size_t chosen;
    rx_text replacement;
    rx_edits edits;
} reading;

static void require_inside(const reading *r, rx_span span, const char *what) {
    REQUIRE(fuzz_is_inside(span, r->text), "%s is at %u-%u of %zu bytes", what, span.start,
            span.end, r->text.length);
}

/* What is read from one is its source, in which slashes and line breaks have become escapes. */
static bool is_regexp(rx_arena *arena, const rx_entry *entry) {
    if (entry->notation != RX_NOTATION_JAVASCRIPT || entry->enclosing ||
        rx_entry_is_runtime(entry)) {
        return false;
    }
    rx_text text = rx_source_file_text(entry->file);
    return rx_regexp_call_of(entry->written).string ||
           rx_written_string_of(arena, entry->written, text).literals.items->kind ==
               RX_LITERAL_JS_REGEX;
}

static void replace(reading *r, const rx_entry *entry) {
    const char *text = replacements[r->hash / 16 % RX_COUNT(replacements)];
    if (strpbrk(text, "/\n\r\u2028") && is_regexp(r->arena, entry)) {
        text = "[a]\\/";
    }
    rx_buffer out = {0};
    rx_buffer_add(&out, r->hash & 4 ? entry->pattern : rx_text_of(""));
    rx_buffer_add_string(&out, text);
    r->replacement = rx_buffer_finish(&out, r->arena);
    bool drops_lengths = r->hash & 8 && rx_can_drop_lengths(entry);
    rx_edits_for_entry(r->arena, &(rx_word_index){.arena = r->arena}, entry, r->replacement,
                       drops_lengths, &r->edits);
    for (size_t i = 0; i < r->edits.count; i++) {
        require_inside(r, r->edits.items[i].span, "an edit");
        REQUIRE(!i || r->edits.items[i - 1].span.end <= r->edits.items[i].span.start,
                "edits overlap");
    }
}

static void check_entry(reading *r, const rx_entry *entry) {
    uint32_t length = (uint32_t)entry->pattern.length;
    require_inside(r, rx_entry_locate(entry, (rx_span){0, length}), "a pattern");
    require_inside(r, rx_entry_locate(entry, (rx_span){length / 2, length}), "half a pattern");
    require_inside(r, rx_entry_locate(entry, (rx_span){length, length}), "the end of a pattern");
    if (entry->lost_flags) {
        require_inside(r, entry->lost_flags->place, "lost flags");
    }
    if (r->patterns.count == r->chosen &&
        rx_utf8_valid_length(entry->pattern) == entry->pattern.length) {
        replace(r, entry);
    }
    /* Code that builds a pattern may hold another pattern, and changes with it. */
    rx_text pattern = rx_entry_is_runtime(entry) ? rx_text_of("") : entry->pattern;
    RX_PUSH(r->arena, r->patterns, rx_text_copy(r->arena, pattern));
}

static void route(reading *r, const rx_constraint *constraint) {
    rx_request request = {.kind = RX_CONSTRAINT_SCHEMA,
                          .field = constraint->field.name,
                          .schema = {.schema = constraint->value, .root = constraint->root}};
    const rx_dialect *target = fuzz_dialect(targets[r->hash / 1024 % RX_COUNT(targets)]);
    rx_keyword_support support =
        rx_route_request(r->arena, &request, target, (rx_deployment){0}).support;
    for (size_t i = 0; i < support.keywords.count; i++) {
        rx_keyword_result keyword = rx_keyword_at(&support.keywords, i);
        const rx_value *place = keyword.key ? keyword.key : keyword.schema;
        require_inside(r, rx_constraint_locate(constraint, place), "a keyword");
    }
}

/* Whatever becomes of a member, it is not refused or left unconstrained in silence. */
static void route_member(reading *r, const rx_constraint *constraint) {
    static const char *const servers[] = {"vllm/auto", "vllm@0.24/auto", "vllm/guidance",
                                          "vllm@0.11/auto"};
    static const char *const parsers[] = {NULL, "none", "pythonic", "glm47", "kimi_k3", "openai"};
    rx_deployment deployment = {.tool_parser = parsers[r->hash / 64 % RX_COUNT(parsers)],
                                .options = r->hash & 32 ? "disable_additional_properties" : NULL};
    const rx_dialect *target = fuzz_dialect(servers[r->hash / 1024 % RX_COUNT(servers)]);
    const rx_value *holder = NULL;
    rx_request request = rx_request_for(r->arena, constraint, &holder);
    rx_route taken = rx_route_member(
        r->arena, rx_plan_request(r->arena, constraint->body, target, deployment), &request);
    REQUIRE(taken.findings.count ||
                (!taken.is_unconstrained && (taken.is_accepted || taken.refusal)),
            "a member of a request is not constrained, and nothing says why");
    for (size_t i = 0; i < taken.findings.count; i++) {
        require_inside(r, taken.findings.items[i].place, "a finding about a request");
    }
    for (size_t i = 0; i < taken.support.keywords.count; i++) {
        rx_keyword_result keyword = rx_keyword_at(&taken.support.keywords, i);
        require_inside(r,
                       rx_constraint_locate(constraint, keyword.key ? keyword.key : keyword.schema),
                       "a keyword of a member");
    }
}

static void check_constraint(reading *r, const rx_constraint *constraint) {
    require_inside(r, constraint->span, "a constraint");
    require_inside(r, constraint->field.span, "a request's field");
    if (constraint->kind == RX_CONSTRAINT_SCHEMA && !constraint->is_lone_pattern &&
        !rx_constraint_is_runtime(constraint) && r->chosen != SIZE_MAX &&
        r->schemas++ < MAX_ROUTED_SCHEMAS) {
        route(r, constraint);
    }
    if (constraint->body && r->chosen != SIZE_MAX && r->members++ < MAX_ROUTED_SCHEMAS) {
        route_member(r, constraint);
    }
}

static const rx_source_file *read_text(reading *r, const char *name) {
    const rx_source_file *file = rx_source_file_wrap(r->arena, name, r->text);
    rx_dialect_finder finder = {.arena = r->arena,
                                .registry = (rx_registry *)fuzz_builtins(),
                                .notices = RX_NEW(r->arena, rx_notices)};
    rx_input input;
    rx_extract(&input, file, &(rx_extract_options){.finder = &finder, .origin = RX_INPUT_NAMED});
    for (size_t i = 0; i < input.items.count; i++) {
        if (input.items.items[i].entry) {
            check_entry(r, input.items.items[i].entry);
        } else {
            check_constraint(r, input.items.items[i].constraint);
        }
    }
    for (size_t i = 0; i < input.comments.count; i++) {
        require_inside(r, input.comments.items[i].span, "a comment");
    }
    for (size_t i = 0; i < input.errors.count; i++) {
        REQUIRE(input.errors.items[i].cause && input.errors.items[i].cause[0],
                "an error has no cause");
    }
    r->errors = input.errors.count + (input.skipped.cause != NULL);
    rx_input_free(&input);
    return file;
}

/* Entries that share the edited string change with it. */
static void check_edited(const reading *before, const reading *after) {
    REQUIRE(!after->errors && after->patterns.count == before->patterns.count,
            "the edit leaves %zu errors, and %zu of %zu patterns:\n%.*s", after->errors,
            after->patterns.count, before->patterns.count, RX_TEXT_ARGS(after->text));
    rx_text replaced = before->patterns.items[before->chosen];
    for (size_t i = 0; i < after->patterns.count; i++) {
        rx_text was = before->patterns.items[i];
        rx_text is = after->patterns.items[i];
        REQUIRE((i != before->chosen && rx_text_equal(is, was)) ||
                    (rx_text_equal(was, replaced) && rx_text_equal(is, before->replacement)),
                "writing <%.*s> as pattern %zu turns pattern %zu from <%.*s> into <%.*s>:\n%.*s",
                RX_TEXT_ARGS(before->replacement), before->chosen, i, RX_TEXT_ARGS(was),
                RX_TEXT_ARGS(is), RX_TEXT_ARGS(after->text));
    }
}

/* Any text passes for JavaScript. Where something is left open, an edit may happen to close it. */
static bool leaves_something_open(const char *name, rx_text text) {
    bool allows_jsx = rx_text_ends_with(rx_text_of(name), ".jsx");
    if (!allows_jsx && !rx_text_ends_with(rx_text_of(name), ".ts")) {
        return false;
    }
    rx_js_tokens tokens = rx_js_tokenize(text, allows_jsx);
    bool found = false;
    for (uint32_t i = 1; !found && i < tokens.count; i++) {
        const rx_js_token *token = &tokens.items[i];
        found =
            token->kind == RX_JS_CLOSE
                ? token->span.start == token->span.end && text.data[token->span.end - 1] != '>'
                : token->kind == RX_JS_OPERATOR &&
                      strchr(token[-1].ends_operand ? "'\"" : "'\"/", text.data[token->span.start]);
    }
    rx_js_tokens_free(&tokens);
    return found;
}

void fuzz_read_file(rx_arena *arena, const char *name, rx_text bytes) {
    rx_encoding encoding;
    const char *fault = NULL;
    rx_text text = rx_decode_file(arena, bytes, &encoding, &fault);
    if (fault) {
        return;
    }
    uint32_t hash = rx_text_hash(text);
    reading before = {
        .arena = arena, .text = text, .hash = hash, .chosen = hash & 1 ? 0 : hash % 4 / 2 + 1};
    const rx_source_file *file = read_text(&before, name);
    if (!before.edits.count || before.errors || leaves_something_open(name, text)) {
        return;
    }
    rx_buffer diff = {0};
    rx_add_diff(&diff, file, before.edits);
    rx_buffer_free(&diff);
    reading after = {
        .arena = arena, .text = rx_apply_edits(arena, file, before.edits), .chosen = SIZE_MAX};
    read_text(&after, name);
    check_edited(&before, &after);
}
