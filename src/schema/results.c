/* Words what a survey finds. */
#include "analysis/lengths.h"
#include "base/limits.h"
#include "schema/place.h"

#define FAILS_LATE "fails once the output gets here"

static void add_pointer(rx_buffer *out, const rx_place *place) {
    if (!place->parent) {
        rx_buffer_add(out, place->start);
        return;
    }
    add_pointer(out, place->parent);
    rx_add_pointer_step(out, rx_value_text(place->keyword));
    if (place->key) {
        rx_add_pointer_step(out, rx_value_text(place->key));
    } else if (place->index) {
        rx_buffer_format(out, "/%zu", place->index - 1);
    }
}

/* NULL if that was said before, as when references lead to one place at several depths. */
static rx_keyword_result *add_result(rx_walk *walk, const rx_place *place, const rx_value *key,
                                     rx_fate fate, rx_rule_id rule) {
    rx_key identity = {(uint32_t)rx_value_offset(key ? key : place->schema), fate, rule};
    if (!rx_table_put(&walk->reported, identity, 1)) {
        return NULL;
    }
    rx_buffer pointer = {0};
    add_pointer(&pointer, place);
    if (key) {
        rx_add_pointer_step(&pointer, rx_value_text(key));
    }
    rx_keyword_result result = {.fate = fate,
                                .schema = place->schema,
                                .key = key,
                                .pointer = rx_buffer_finish(&pointer, walk->arena),
                                .starts_at_root = place->starts_at_root};
    if (rule != RX_RULE_COUNT) {
        result.finding = (rx_finding){.rule = rx_rule_at(rule), .help = rx_rule_at(rule)->help};
    }
    RX_PUSH(walk->arena, walk->survey.keywords, result);
    return &walk->survey.keywords.items[walk->survey.keywords.count - 1];
}

static void word(rx_walk *walk, rx_keyword_result *result, rx_severity severity, const char *effect,
                 const char *reason) {
    result->finding.severity = severity;
    result->finding.message =
        rx_format(walk->arena, "%s %s", walk->inspection.target->info.title, effect);
    result->finding.reason = rx_format(walk->arena, "%s", reason);
}

static void add_witness(rx_walk *walk, rx_keyword_result *result, rx_witness_kind kind,
                        const char *text) {
    if (text) {
        result->finding.witnesses =
            (rx_witnesses){{{kind, rx_text_copy(walk->arena, rx_text_of(text))}}, 1};
    }
}

void rx_note_enforced(rx_walk *walk, const rx_place *place, const rx_value *key) {
    add_result(walk, place, key, RX_FATE_ENFORCED, RX_RULE_COUNT);
}

rx_keyword_result *rx_note_refusal(rx_walk *walk, const rx_place *place, const rx_value *key,
                                   const char *reason) {
    rx_keyword_result *result =
        add_result(walk, place, key, RX_FATE_REJECTED, RX_RULE_UNSUPPORTED_KEYWORD);
    bool is_late = false;
    for (const rx_place *at = place; walk->inspection.rules->fails_lazily && at->caller;
         at = at->caller) {
        is_late |= !at->is_in_place;
    }
    walk->survey.is_accepted &= is_late;
    if (result) {
        word(walk, result, RX_SEVERITY_ERROR, is_late ? FAILS_LATE : "rejects this schema", reason);
    }
    return result;
}

static const char *why_ignored(rx_walk *walk, const rx_place *place, rx_text keyword,
                               const rx_treatment *treatment) {
    rx_arena *arena = walk->inspection.arena;
    bool is_partial = rx_regard_of(treatment, keyword) == RX_PARTLY_ENFORCED;
    if (rx_reason_for(treatment, keyword)) {
        return rx_reason_for(treatment, keyword);
    }
    if (is_partial && rx_text_is(keyword, "patternProperties") &&
        rx_value_count(rx_value_get(place->schema, "patternProperties")) > 1) {
        return "a member need meet only one of the schemas that apply to it";
    }
    if (is_partial && rx_text_is(keyword, "oneOf")) {
        return "it is read as anyOf, so a value may meet several branches";
    }
    if (is_partial) {
        return rx_text_is(keyword, "required")
                   ? "a name that 'properties' does not declare is not required"
                   : "it is not applied to the members that 'properties' declares";
    }
    const rx_keyword_rules *rules = walk->inspection.rules;
    bool is_ever_read = false;
    for (size_t i = 0; i < rules->cases.count; i++) {
        is_ever_read |= rx_strings_contain(&rules->cases.items[i].enforced, keyword) ||
                        rx_strings_contain(&rules->cases.items[i].partly, keyword);
    }
    if (!is_ever_read && !rx_text_is(keyword, "type")) {
        return "this keyword is not implemented";
    }
    for (size_t i = treatment->hits.count; i-- > 0;) {
        rx_case_hit hit = treatment->hits.items[i];
        rx_text other = hit.key ? rx_value_text(hit.key) : keyword;
        if (hit.step->is_last && !rx_text_equal(other, keyword) && !rx_text_is(other, "type")) {
            return rx_format(arena, "'%.*s' is enforced instead of '%.*s'", RX_TEXT_ARGS(other),
                             RX_TEXT_ARGS(keyword));
        }
    }
    return rx_value_get(place->schema, "type") ? "it is not implemented for such a schema"
                                               : "it is read only beside a 'type'";
}

void rx_note_ignored(rx_walk *walk, const rx_place *place, const rx_value *key,
                     const rx_treatment *treatment, rx_harm harm) {
    rx_text keyword = rx_value_text(key);
    bool concerns_pattern = rx_value_get(place->schema, "pattern") &&
                            RX_TEXT_IS_ANY(keyword, "pattern", "minLength", "maxLength");
    bool holds_pattern = concerns_pattern || rx_text_is(keyword, "patternProperties");
    rx_keyword_result *result =
        add_result(walk, place, key, RX_FATE_IGNORED,
                   holds_pattern ? RX_RULE_CONSTRAINT_DROPPED : RX_RULE_IGNORED_KEYWORD);
    if (result) {
        bool is_partial = rx_regard_of(treatment, keyword) == RX_PARTLY_ENFORCED;
        word(walk, result, harm.severity,
             rx_format(walk->inspection.arena, "%s '%.*s'",
                       is_partial ? "ignores a part of" : "ignores", RX_TEXT_ARGS(keyword)),
             why_ignored(walk, place, keyword, treatment));
        add_witness(walk, result, RX_WITNESS_GAINED,
                    rx_specimen_text(&walk->inspection, harm.witness));
        result->concerns_pattern = concerns_pattern;
    }
}

/* The character stands in a string of the least length. */
static void show_raw_character(rx_walk *walk, rx_keyword_result *result, const char *character) {
    rx_width lengths;
    rx_schema_lengths(result->schema, &lengths);
    const char *most = lengths.max == RX_UNBOUNDED ? "" : rx_format(walk->arena, "%u", lengths.max);
    result->finding.help = rx_format(walk->arena,
                                     "in place of the lengths, give the pattern "
                                     "^[^\"\\\\\\x00-\\x1F]{%u,%s}$; or use another backend",
                                     lengths.min, most);
    if (lengths.min < RX_MAX_GENERATED_BYTES) {
        rx_buffer text = {0};
        for (rx_buffer_format(&text, "\"%s", character); text.length <= lengths.min;) {
            rx_buffer_add_byte(&text, 'a');
        }
        rx_buffer_add_byte(&text, '"');
        add_witness(walk, result, RX_WITNESS_BROKEN_JSON, text.data);
        rx_buffer_free(&text);
    }
}

void rx_note_fault(rx_walk *walk, const rx_place *place, const rx_value *key,
                   const rx_keyword_case *step) {
    static const struct {
        rx_rule_id rule;
        rx_severity severity;
        const char *effect;
    } kinds[] = {
        [RX_CASE_BROKEN_JSON] = {RX_RULE_BROKEN_KEYWORD, RX_SEVERITY_ERROR,
                                 "can emit broken JSON here"},
        [RX_CASE_NARROWED] = {RX_RULE_BROKEN_KEYWORD, RX_SEVERITY_WARNING,
                              "cannot emit some values that the schema allows"},
        [RX_CASE_CRASHES] = {RX_RULE_UNSUPPORTED_KEYWORD, RX_SEVERITY_ERROR, FAILS_LATE},
        [RX_CASE_SLOW] = {RX_RULE_SLOW_COMPILE, RX_SEVERITY_WARNING,
                          "may take seconds to compile this"},
    };
    bool is_raw = step->fault == RX_CASE_BROKEN_JSON && step->witness;
    rx_fate fate =
        step->fault == RX_CASE_BROKEN_JSON && !is_raw ? RX_FATE_IGNORED : RX_FATE_ENFORCED;
    fate = step->fault == RX_CASE_CRASHES ? RX_FATE_REJECTED : fate;
    rx_keyword_result *result = add_result(walk, place, key, fate, kinds[step->fault].rule);
    if (!result) {
        return;
    }
    word(walk, result, kinds[step->fault].severity, kinds[step->fault].effect, step->reason);
    if (is_raw) {
        show_raw_character(walk, result, step->witness);
    } else {
        add_witness(walk, result, RX_WITNESS_LOST, step->witness);
    }
}

void rx_note_reference(rx_walk *walk, const rx_place *place, const char *effect, const char *reason,
                       rx_severity severity) {
    rx_keyword_result *result = add_result(walk, place, rx_value_key(place->schema, "$ref"),
                                           RX_FATE_IGNORED, RX_RULE_IGNORED_KEYWORD);
    if (result) {
        word(walk, result, severity, effect, reason);
    }
}
