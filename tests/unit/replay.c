#include "unit/replay.h"

#include "document/document.h"
#include "regex/analysis/model.h"
#include "regex/automata/spelling.h"
#include "unit/answers.h"

typedef struct {
    rx_arena *arena;
    const rx_source_file *file;
    replay_report report;
} replay;

static void mismatch(replay *r, const rx_value *record, const char *fault, rx_text detail) {
    size_t line = rx_source_file_position(r->file, rx_value_offset(record)).line;
    RX_PUSH(r->arena, r->report.mismatches,
            rx_format(r->arena, "%s:%zu: %s: /%.*s/: %s <%.*s>", rx_source_file_name(r->file), line,
                      r->report.dialect->info.id, RX_TEXT_ARGS(answer_field(record, "pattern")),
                      fault, RX_TEXT_ARGS(detail)));
}

static bool read_context(const rx_value *record, rx_context *context) {
    if (rx_text_is(answer_field(record, "keyword"),
                   rx_context_keyword(RX_CONTEXT_PROPERTY_NAMES))) {
        *context = RX_CONTEXT_PROPERTY_NAMES;
        return true;
    }
    return rx_context_from_name(answer_field(record, "context"), context);
}

static bool decode_string(rx_arena *arena, rx_text json, rx_text *value) {
    for (size_t i = 0; i < json.length; i++) {
        if (json.data[i] == '\0') {
            return false;
        }
    }
    rx_documents documents = rx_read_json(arena, json);
    if (documents.error || documents.roots.count != 1 ||
        !rx_value_is(documents.roots.items[0], RX_VALUE_STRING)) {
        return false;
    }
    *value = rx_value_text(documents.roots.items[0]);
    return true;
}

static bool agrees_on_value(rx_pool *pool, const rx_term *term, rx_text text, bool accepted) {
    return rx_holds(pool, term, text) == (accepted ? RX_FOUND : RX_ABSENT);
}

static bool is_json_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/* A key was emitted inside an object, whose own grammar may take white space around it. */
static bool holds_key(rx_pool *pool, const rx_term *texts, rx_text text) {
    if (rx_holds(pool, texts, text) == RX_FOUND) {
        return true;
    }
    if (text.length > 0 && is_json_space(text.data[0]) &&
        holds_key(pool, texts, rx_text_slice(text, 1, text.length))) {
        return true;
    }
    return text.length > 0 && is_json_space(text.data[text.length - 1]) &&
           holds_key(pool, texts, rx_text_slice(text, 0, text.length - 1));
}

static bool agrees_on_json(rx_pool *pool, const rx_language *language, rx_context context,
                           rx_text text, bool accepted) {
    if (language->texts.exact && context != RX_CONTEXT_SCHEMA) {
        return holds_key(pool, language->texts.exact, text) == accepted;
    }
    if (language->texts.exact) {
        return agrees_on_value(pool, language->texts.exact, text, accepted);
    }
    rx_text value;
    if (!decode_string(&pool->arena, text, &value)) {
        return !accepted;
    }
    /* A backend need not offer every spelling of a value that it allows. */
    bool usual = rx_text_equal(text, rx_json_spell(&pool->arena, value, language->escapes_delete));
    return (!accepted && !usual) || agrees_on_value(pool, language->values.exact, value, accepted);
}

static void replay_texts(replay *r, rx_pool *pool, const rx_value *record,
                         const rx_language *language, rx_context context, bool accepted) {
    bool in_json = r->report.dialect->info.is_backend && context != RX_CONTEXT_REGEX;
    const rx_value *texts = rx_value_get(record, accepted ? "accepts" : "refuses");
    for (size_t i = 0; i < rx_value_count(texts); i++) {
        rx_text text = rx_value_text(rx_value_at(texts, i));
        r->report.texts++;
        if (language->cut_short && rx_holds(pool, language->cut_short, text) == RX_FOUND &&
            accepted) {
            continue;
        }
        if (in_json ? !agrees_on_json(pool, language, context, text, accepted)
                    : !agrees_on_value(pool, language->values.exact, text, accepted)) {
            mismatch(r, record, accepted ? "only the engine allows" : "only the model allows",
                     text);
        }
    }
}

static void replay_case(replay *r, rx_pool *pool, const rx_value *record) {
    rx_context context = RX_CONTEXT_REGEX;
    rx_text status = answer_field(record, "status");
    bool compiles = rx_text_is(status, "ok");
    if (rx_text_is(status, "timeout")) {
        r->report.cases++;
        r->report.skipped++;
        return;
    }
    if (!read_context(record, &context) || !rx_value_get(record, "pattern") ||
        !rx_value_get(record, "accepts") || !rx_value_get(record, "refuses") ||
        !(compiles || rx_text_is(status, "rejected") || rx_text_is(status, "crashed"))) {
        mismatch(r, record, "a malformed case, with the status", status);
        return;
    }
    const rx_dialect *dialect = r->report.dialect;
    rx_model model = rx_model_of(pool, dialect, context, answer_field(record, "pattern"));
    r->report.cases++;
    if (model.status != RX_MODEL_UNKNOWN && compiles == (model.status == RX_MODEL_REFUSED)) {
        mismatch(r, record, compiles ? "only the model rejects it" : "only the engine rejects it",
                 compiles ? rx_text_of(model.reason) : status);
    } else if (model.status == RX_MODEL_UNKNOWN || model.language.opaque) {
        r->report.skipped++;
    } else if (compiles) {
        replay_texts(r, pool, record, &model.language, context, true);
        replay_texts(r, pool, record, &model.language, context, false);
    }
}

replay_report replay_answers(rx_arena *arena, const rx_registry *registry, const char *file_name,
                             size_t enough) {
    replay r = {.arena = arena};
    answers recorded = read_answers(arena, ANSWERS_DIRECTORY, file_name);
    const char *error = recorded.error;
    const rx_dialect *dialect =
        error ? NULL : rx_registry_find(registry, arena, recorded.dialect, &error);
    if (error) {
        RX_PUSH(arena, r.report.mismatches, rx_format(arena, "%s: %s", file_name, error));
        return r.report;
    }
    r.report.dialect = dialect;
    for (size_t i = 0; i < recorded.cases.count && r.report.mismatches.count < enough; i++) {
        rx_pool pool;
        rx_pool_init(&pool);
        r.file = recorded.cases.items[i].file;
        replay_case(&r, &pool, recorded.cases.items[i].record);
        rx_pool_free(&pool);
    }
    return r.report;
}
