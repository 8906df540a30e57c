#include "unit/live.h"

#include "regex/analysis/model.h"

typedef struct {
    rx_arena *arena;
    const rx_dialect *dialect;
    rx_text pattern;
    rx_regex *regex; /* NULL if the library refuses the pattern */
    const char *error;
    live_report *report;
} comparison;

static void mismatch(const comparison *c, rx_context context, const char *fault, rx_text detail) {
    RX_PUSH(c->arena, c->report->mismatches,
            rx_format(c->arena, "%s %s /%.*s/: %s <%.*s>", c->dialect->info.name,
                      context == RX_CONTEXT_REGEX ? "whole" : "search", RX_TEXT_ARGS(c->pattern),
                      fault, RX_TEXT_ARGS(detail)));
}

static void compare_texts(const comparison *c, rx_pool *pool, rx_context context,
                          const rx_term *model, naive_texts texts) {
    rx_match_mode mode = context == RX_CONTEXT_REGEX ? RX_MATCH_WHOLE : RX_MATCH_SEARCH;
    for (size_t i = 0; i < texts.count; i++) {
        rx_match_outcome real = rx_regex_match(c->regex, texts.items[i], mode);
        bool matches = real == RX_OUTCOME_MATCH;
        if (real == RX_OUTCOME_LIMIT) {
            continue;
        }
        c->report->texts++;
        c->report->matches += matches;
        if (rx_holds(pool, model, texts.items[i]) != (matches ? RX_FOUND : RX_ABSENT)) {
            mismatch(c, context, matches ? "only the library matches" : "only the model matches",
                     texts.items[i]);
            return;
        }
    }
}

static void compare_in(const comparison *c, rx_context context, naive_texts texts) {
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, c->dialect, context, c->pattern);
    bool refused = model.status == RX_MODEL_REFUSED;
    c->report->cases++;
    if (model.status != RX_MODEL_UNKNOWN && refused != !c->regex) {
        mismatch(c, context, refused ? "only the model rejects it" : "only the library rejects it",
                 rx_text_of(refused ? model.reason : c->error));
    } else if (refused) {
        c->report->refused++;
    } else if (model.status == RX_MODEL_UNKNOWN || model.language.opaque) {
        c->report->skipped++;
    } else {
        compare_texts(c, &pool, context, model.language.values.exact, texts);
    }
    rx_pool_free(&pool);
}

void live_compare(rx_arena *arena, const rx_dialect *dialect, rx_text pattern, naive_texts texts,
                  live_report *report) {
    comparison c = {arena, dialect, pattern, NULL, NULL, report};
    rx_engine engine = RX_ENGINE_COUNT;
    if (!rx_engine_named(rx_text_of(dialect->info.name), &engine)) {
        mismatch(&c, RX_CONTEXT_REGEX, "no library has the name", rx_text_of(dialect->info.name));
        return;
    }
    c.regex = rx_regex_compile(arena, engine, pattern, &c.error);
    size_t known = report->mismatches.count;
    compare_in(&c, RX_CONTEXT_REGEX, texts);
    if (report->mismatches.count == known) {
        compare_in(&c, RX_CONTEXT_SCHEMA, texts);
    }
    rx_regex_free(c.regex);
}
