/* Compares a pattern on two targets, then fixes it. An input is four choices and the pattern. */
#include "regex/rewrite/fix.h"

#include "base/memory.h"
#include "document/document.h"
#include "fuzz/support/harness.h"
#include "fuzz/support/referee.h"
#include "regex/automata/spelling.h"
#include "verify/samples/sample.h"

/* Longer patterns and larger counts cost time, and reach little that is new. */
enum { MAX_PATTERN_BYTES = 40, MAX_COUNT = 12, TARGETS = 2 };

static const char *const sources[] = {"ecma", "python", "rust", "pcre2", "re2", "oniguruma"};
static const char *const backends[] = {"xgrammar",       "guidance",       "outlines",
                                       "lmfe",           "xgrammar@0.2.8", "xgrammar@0.1.25",
                                       "guidance@1.3.0", "outlines@0.2.11"};

typedef struct {
    rx_arena *arena;
    rx_query query;
    const rx_dialect *targets[TARGETS];
    fuzz_referee source;
    rx_samples samples;
} trial;

static const char *shown(const trial *t, rx_text value) {
    return rx_json_spell(t->arena, value, true).data;
}

/* NULL unless `text` is one JSON string. The reader is lenient, so a comment may follow. */
static const rx_value *json_string(const trial *t, rx_text text) {
    rx_documents read = rx_read_json(t->arena, text);
    bool is_one = !read.error && read.roots.count == 1;
    return is_one && rx_value_is(read.roots.items[0], RX_VALUE_STRING) ? read.roots.items[0] : NULL;
}

static rx_text value_of(const trial *t, rx_witness witness) {
    if (t->query.context == RX_CONTEXT_REGEX) {
        return witness.text;
    }
    const rx_value *string = json_string(t, witness.text);
    REQUIRE(string, "the witness %s is no JSON string", shown(t, witness.text));
    return rx_value_text(string);
}

/* Also counts an output that ends early, and one with white space around its quotes. */
static bool may_emit(fuzz_referee *target, rx_text value) {
    const rx_language *language = &target->model.language;
    return fuzz_referee_allows(target, value) != RX_ABSENT ||
           rx_holds(&target->pool, language->padded_values.exact, value) != RX_ABSENT ||
           (language->cut_short &&
            rx_holds(&target->pool, language->cut_short, value) != RX_ABSENT);
}

static void check_witness(trial *t, fuzz_referee *target, rx_witness witness) {
    const char *id = target->query.source->info.id;
    if (witness.kind == RX_WITNESS_BROKEN_JSON) {
        const rx_term *emitted = target->model.language.texts.exact;
        REQUIRE(emitted && rx_holds(&target->pool, emitted, witness.text) != RX_ABSENT,
                "%s cannot emit %s", id, shown(t, witness.text));
        return;
    }
    rx_text value = value_of(t, witness);
    rx_presence meant = fuzz_referee_allows(&t->source, value);
    bool separates = witness.kind == RX_WITNESS_LOST
                         ? meant != RX_ABSENT && fuzz_referee_allows(target, value) != RX_FOUND
                         : meant != RX_FOUND && may_emit(target, value);
    REQUIRE(separates, "%s is not %s on %s", shown(t, value), rx_witness_kind_name(witness.kind),
            id);
    rx_samples_add(&t->samples, value, RX_ORIGIN_WITNESS);
}

static void check_witnesses(trial *t, fuzz_referee *target, const rx_witnesses *witnesses) {
    for (size_t i = 0; i < witnesses->count; i++) {
        check_witness(t, target, witnesses->items[i]);
    }
}

static void check_verdict(trial *t, fuzz_referee *target, rx_verdict verdict) {
    bool loses = verdict != RX_VERDICT_SAME && verdict != RX_VERDICT_WIDER;
    bool gains = verdict != RX_VERDICT_SAME && verdict != RX_VERDICT_NARROWER;
    for (size_t i = 0; i < t->samples.list.count && !(loses && gains); i++) {
        rx_text value = t->samples.list.items[i].text;
        rx_presence meant = fuzz_referee_allows(&t->source, value);
        rx_presence got = fuzz_referee_allows(target, value);
        REQUIRE((loses || meant != RX_FOUND || got != RX_ABSENT) &&
                    (gains || meant != RX_ABSENT || got != RX_FOUND),
                "%s is called %s, but differs on %s", target->query.source->info.id,
                rx_verdict_name(verdict), shown(t, value));
    }
}

static void check_result(trial *t, const rx_analysis *result) {
    fuzz_referee target;
    fuzz_referee_open(&target, (rx_query){t->query.pattern, t->query.context, result->target});
    REQUIRE(result->findings.count || result->verdict == RX_VERDICT_SAME, "%s has no finding",
            result->target->info.id);
    check_witnesses(t, &target, &result->witnesses);
    for (size_t i = 0; i < result->findings.count; i++) {
        const rx_finding *finding = &result->findings.items[i];
        REQUIRE(fuzz_is_inside(finding->span, t->query.pattern), "a finding is at %u-%u",
                finding->span.start, finding->span.end);
        check_witnesses(t, &target, &finding->witnesses);
    }
    check_verdict(t, &target, result->verdict);
    fuzz_referee_close(&target);
}

static bool is_kept(fuzz_referee *reader, rx_text value) {
    return fuzz_referee_allows(reader, value) != RX_ABSENT ||
           rx_holds(&reader->pool, reader->model.language.values.likely, value) != RX_ABSENT;
}

static void check_fix(trial *t, const rx_fix *fix, const rx_dialect *dialect) {
    fuzz_referee reader;
    fuzz_referee_open(&reader, (rx_query){fix->pattern, t->query.context, dialect});
    const char *name = rx_format(t->arena, "the fix %.*s, read by %s,", RX_TEXT_ARGS(fix->pattern),
                                 dialect->info.id);
    REQUIRE(reader.model.status == RX_MODEL_ENFORCED, "%s is not enforced", name);
    for (size_t i = 0; i < t->samples.list.count; i++) {
        rx_text value = t->samples.list.items[i].text;
        if (fuzz_referee_allows(&t->source, value) == RX_ABSENT) {
            REQUIRE(fuzz_referee_allows(&reader, value) != RX_FOUND, "%s lets in %s", name,
                    shown(t, value));
        } else if (fix->kind == RX_FIX_PRESERVES &&
                   rx_repertoire_holds(RX_ORDINARY_CHARACTERS, value)) {
            REQUIRE(is_kept(&reader, value), "%s loses %s", name, shown(t, value));
        }
    }
    fuzz_referee_close(&reader);
}

static void try_fix(trial *t, bool anchors) {
    rx_fix fix = rx_find_fix(t->arena, &(rx_fix_request){.query = t->query,
                                                         .targets = t->targets,
                                                         .target_count = TARGETS,
                                                         .anchors = anchors});
    if (fix.kind == RX_FIX_NONE) {
        return;
    }
    rx_samples_generate(&t->samples, &(rx_query){fix.pattern, t->query.context, t->query.source},
                        fuzz_builtins());
    check_fix(t, &fix, t->query.source);
    for (size_t i = 0; i < TARGETS; i++) {
        check_fix(t, &fix, t->targets[i]);
    }
    REQUIRE(fix.kind != RX_FIX_NARROWS ||
                fuzz_referee_allows(&t->source, value_of(t, fix.given_up)) != RX_ABSENT,
            "%s is given up, but was never allowed", shown(t, fix.given_up.text));
}

static bool counts_far(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT &&
           (node->max == RX_UNBOUNDED ? node->min : node->max) > MAX_COUNT;
}

static void compare_then_fix(trial *t, bool anchors) {
    rx_samples_generate(&t->samples, &t->query, fuzz_builtins());
    const rx_analysis *results = rx_analyze(t->arena, &t->query, t->targets, TARGETS);
    for (size_t i = 0; i < TARGETS; i++) {
        check_result(t, &results[i]);
    }
    if (results[0].findings.count || results[1].findings.count) {
        try_fix(t, anchors);
    }
}

void fuzz_fix(rx_arena *arena, rx_text input) {
    trial t = {.arena = arena, .samples.arena = arena};
    t.query.source = fuzz_dialect(sources[fuzz_take_choice(&input) % RX_COUNT(sources)]);
    unsigned place = fuzz_take_choice(&input);
    t.query.context = (rx_context)(place % RX_CONTEXT_COUNT);
    for (size_t i = 0; i < TARGETS; i++) {
        t.targets[i] = fuzz_dialect(backends[fuzz_take_choice(&input) % RX_COUNT(backends)]);
    }
    t.query.pattern = input;
    if (input.length > MAX_PATTERN_BYTES || rx_utf8_valid_length(input) < input.length) {
        return;
    }
    fuzz_referee_open(&t.source, t.query);
    const rx_node *root = t.source.model.reading.root;
    if (root && !rx_node_find(root, counts_far)) {
        compare_then_fix(&t, place / RX_CONTEXT_COUNT % 2);
    }
    fuzz_referee_close(&t.source);
}
