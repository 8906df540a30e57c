#include "fuzz/support/referee.h"

#include "document/encoding.h"
#include "fuzz/support/harness.h"
#include "regex/analysis/model.h"
#include "regex/automata/spelling.h"
#include "unit/naive.h"

enum { NAIVE_STEPS = 2000 };

void fuzz_referee_open(fuzz_referee *referee, rx_query query) {
    *referee = (fuzz_referee){.query = query};
    rx_pool_init(&referee->pool);
    referee->model = rx_model_of(&referee->pool, query.source, query.context, query.pattern);
    rx_engine engine;
    if (referee->model.status == RX_MODEL_ENFORCED && !referee->model.language.opaque &&
        rx_engine_named(rx_text_of(query.source->info.name), &engine)) {
        const char *error = NULL;
        referee->regex = rx_regex_compile(&referee->pool.arena, engine, query.pattern, &error);
    }
}

void fuzz_referee_close(fuzz_referee *referee) {
    rx_regex_free(referee->regex);
    rx_pool_free(&referee->pool);
}

/* Whether `value` is allowed just if it matches the tree, which is all the naive matcher knows. */
static bool is_plain(const rx_model *model, rx_text value) {
    const rx_semantics *semantics = &model->reading.semantics;
    bool needs_escape = false;
    for (size_t at = 0; at < value.length;) {
        uint32_t character = rx_utf8_next(value, &at);
        needs_escape |= rx_set_contains(rx_needs_escape, character) || character == 0x7F;
    }
    bool minds_escapes = semantics->json != RX_JSON_VALUE || semantics->leaks_quotes ||
                         semantics->cuts_after_escapes;
    return model->reading.root && !model->language.texts.exact &&
           !(needs_escape && minds_escapes) && !semantics->skips_leading_spaces &&
           !semantics->max_spaces && !semantics->repeats_in_place &&
           (!model->reading.utf16 || rx_is_ascii(value));
}

static bool is_of_bytes(const rx_node *node) {
    return node->of_bytes;
}

static void ask_naive_matcher(fuzz_referee *referee, rx_text value, bool is_allowed) {
    const rx_pattern_reading *reading = &referee->model.reading;
    if (!is_plain(&referee->model, value) || rx_node_find(reading->root, is_of_bytes)) {
        return;
    }
    naive_answer answer = naive_try(
        reading->root, value, reading->semantics.search ? NAIVE_SEARCH : NAIVE_WHOLE, NAIVE_STEPS);
    /* Priorities only take texts away. */
    bool may_lack = reading->semantics.leftmost_first;
    REQUIRE(answer != (is_allowed ? NAIVE_NO : NAIVE_YES) || (!is_allowed && may_lack),
            "the naive matcher and the automaton of %s disagree on %s for %.*s",
            referee->query.source->info.id, rx_json_spell(&referee->pool.arena, value, true).data,
            RX_TEXT_ARGS(referee->query.pattern));
}

static void ask_library(fuzz_referee *referee, rx_text value, bool is_allowed) {
    rx_match_mode mode = referee->model.reading.semantics.search ? RX_MATCH_SEARCH : RX_MATCH_WHOLE;
    REQUIRE(!referee->regex || rx_regex_match(referee->regex, value, mode) !=
                                   (is_allowed ? RX_OUTCOME_NO_MATCH : RX_OUTCOME_MATCH),
            "%s itself %s %s for %.*s in the %s context, unlike its automaton",
            referee->query.source->info.id, is_allowed ? "refuses" : "takes",
            rx_json_spell(&referee->pool.arena, value, true).data,
            RX_TEXT_ARGS(referee->query.pattern), rx_context_name(referee->query.context));
}

rx_presence fuzz_referee_allows(fuzz_referee *referee, rx_text value) {
    if (referee->model.status == RX_MODEL_REFUSED || rx_why_undecidable(&referee->model)) {
        return RX_UNDECIDED;
    }
    rx_presence held = rx_holds(&referee->pool, referee->model.language.values.exact, value);
    if (held != RX_UNDECIDED) {
        ask_naive_matcher(referee, value, held == RX_FOUND);
        ask_library(referee, value, held == RX_FOUND);
    }
    return held;
}
