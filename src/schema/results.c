/* Words what the walk finds. */
#include "base/limits.h"
#include "regex/analysis/lengths.h"
#include "schema/place.h"

#define FAILS_LATE "fails once the output gets here"

static void add_pointer(rx_buffer *out, const rx_origin *origin) {
    const rx_place *parent = origin->parent;
    if (!parent) {
        rx_buffer_add(out, origin->group.pointer);
        return;
    }
    add_pointer(out, parent->origin);
    if (parent->origin->group.holds_several) {
        rx_add_member_step(out, parent->origin->group.value, parent->index);
    }
    rx_add_pointer_step(out, rx_keyword_name(origin->keyword));
}

static const rx_schema_group *keep_group(rx_arena *arena, rx_origin *origin) {
    if (!origin->kept) {
        rx_buffer pointer = {0};
        add_pointer(&pointer, origin);
        rx_schema_group *kept = rx_arena_copy(arena, &origin->group, 1, sizeof *kept);
        kept->pointer = rx_buffer_finish(&pointer, arena);
        origin->kept = kept;
    }
    return origin->kept;
}

unsigned rx_result_flag(const rx_keyword_result *result) {
    const rx_rule *rule = result->finding.rule;
    return (rule ? rx_rule_id_of(rule) : RX_RULE_COUNT) * (RX_STATUS_REJECTED + 1) + result->status;
}

/* Nothing is said twice, as when references lead to one place at several depths. */
static void add_result(rx_walk *walk, const rx_place *place, rx_keyword_result result) {
    if (!rx_marks_set(&walk->reported, result.key ? result.key : place->schema->value,
                      rx_result_flag(&result))) {
        return;
    }
    walk->support.borrowed += place->origin->group.starts_at_root;
    if (result.finding.rule || !walk->inspection.query->lists_only_findings) {
        result.schema = place->schema->value;
        result.group = keep_group(walk->arena, place->origin);
        result.index = place->index;
        rx_keyword_list_add(walk->arena, &walk->support.keywords, &result);
    }
}

static rx_finding word(rx_walk *walk, rx_rule_id rule, rx_severity severity, const char *effect,
                       const char *reason) {
    const rx_inspection *in = &walk->inspection;
    return (rx_finding){.rule = rx_rule_at(rule),
                        .severity = severity,
                        .message = rx_format(in->arena, "%s %s", in->target->info.title, effect),
                        .reason = reason,
                        .help = rx_rule_at(rule)->help};
}

static void add_witness(rx_finding *finding, rx_witness_kind kind, const char *text) {
    if (text) {
        finding->witnesses = (rx_witnesses){{{kind, rx_text_of(text)}}, 1};
    }
}

void rx_note_enforced(rx_walk *walk, const rx_place *place, const rx_value *key) {
    add_result(walk, place, (rx_keyword_result){.status = RX_STATUS_ENFORCED, .key = key});
}

static void add_refusal(rx_walk *walk, const rx_place *place, rx_keyword_result result,
                        const char *reason) {
    bool is_late = false;
    for (const rx_place *at = place; walk->inspection.rules->fails_lazily && at->caller;
         at = at->caller) {
        is_late |= !at->is_in_place;
    }
    walk->support.is_accepted &= is_late;
    result.status = RX_STATUS_REJECTED;
    result.finding = word(walk, RX_RULE_UNSUPPORTED_KEYWORD, RX_SEVERITY_ERROR,
                          is_late ? FAILS_LATE : "rejects this schema", reason);
    add_result(walk, place, result);
}

void rx_note_refusal(rx_walk *walk, const rx_place *place, const rx_value *key,
                     const char *reason) {
    add_refusal(walk, place, (rx_keyword_result){.key = key}, reason);
}

void rx_note_undecided(rx_walk *walk, const rx_place *place, const rx_value *key,
                       const char *reason) {
    rx_finding finding = word(walk, RX_RULE_UNPROVED, RX_SEVERITY_WARNING,
                              "may reject this schema, which was not judged in full", reason);
    finding.help = "simplify the schema, or try it on the real backend";
    add_result(walk, place,
               (rx_keyword_result){.status = RX_STATUS_ENFORCED, .key = key, .finding = finding});
}

void rx_note_refused_pattern(rx_walk *walk, const rx_place *place, const rx_value *key,
                             const char *reason) {
    add_refusal(walk, place, (rx_keyword_result){.key = key, .repeats_pattern_result = true},
                reason);
}

static const char *why_ignored(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                               const rx_treatment *treatment) {
    rx_arena *arena = walk->inspection.arena;
    bool is_partial = rx_enforcement_of(treatment, keyword) == RX_PARTLY_ENFORCED;
    if (rx_reason_for(treatment, keyword)) {
        return rx_reason_for(treatment, keyword);
    }
    if (is_partial && keyword == RX_KW_PATTERN_PROPERTIES &&
        rx_schema_count(place->schema, keyword) > 1) {
        return "a member need meet only one of the schemas that apply to it";
    }
    if (is_partial && keyword == RX_KW_ONE_OF) {
        return "it is read as anyOf, so a value may meet several branches";
    }
    if (is_partial) {
        return keyword == RX_KW_REQUIRED
                   ? "a name that 'properties' does not declare is not required"
                   : "it is not applied to the members that 'properties' declares";
    }
    const rx_keyword_rules *rules = walk->inspection.rules;
    rx_text name = rx_keyword_name(keyword);
    bool is_ever_read = false;
    for (size_t i = 0; i < rules->cases.count; i++) {
        is_ever_read |= rx_strings_contain(&rules->cases.items[i].enforced, name) ||
                        rx_strings_contain(&rules->cases.items[i].partly, name);
    }
    if (!is_ever_read && keyword != RX_KW_TYPE) {
        return "this keyword is not implemented";
    }
    for (size_t i = treatment->hits.count; i-- > 0;) {
        rx_case_hit hit = treatment->hits.items[i];
        rx_text other = hit.key ? rx_value_text(hit.key) : name;
        if (hit.step->is_last && !rx_text_equal(other, name) &&
            rx_keyword_named(other) != RX_KW_TYPE) {
            return rx_format(arena, "'%.*s' is enforced instead of '%.*s'", RX_TEXT_ARGS(other),
                             RX_TEXT_ARGS(name));
        }
    }
    return rx_schema_get(place->schema, RX_KW_TYPE) ? "it is not implemented for such a schema"
                                                    : "it is read only beside a 'type'";
}

void rx_note_ignored(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                     const rx_treatment *treatment, rx_impact impact) {
    bool concerns_pattern =
        rx_schema_get(place->schema, RX_KW_PATTERN) &&
        RX_KEYWORD_IS_ANY(keyword, RX_KW_PATTERN, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH);
    bool holds_pattern = concerns_pattern || keyword == RX_KW_PATTERN_PROPERTIES;
    bool is_partial = rx_enforcement_of(treatment, keyword) == RX_PARTLY_ENFORCED;
    rx_keyword_result result = {
        .status = RX_STATUS_IGNORED,
        .key = rx_schema_key(place->schema, keyword),
        .finding =
            word(walk, holds_pattern ? RX_RULE_CONSTRAINT_DROPPED : RX_RULE_IGNORED_KEYWORD,
                 impact.severity,
                 rx_format(walk->inspection.arena, "%s '%s'",
                           is_partial ? "ignores a part of" : "ignores", rx_keywords[keyword].name),
                 why_ignored(walk, place, keyword, treatment)),
        .concerns_pattern = concerns_pattern};
    add_witness(&result.finding, RX_WITNESS_GAINED,
                rx_instance_text(&walk->inspection, impact.witness));
    add_result(walk, place, result);
}

/* The character stands in a string of the least length. */
static void show_raw_character(rx_arena *arena, const rx_schema *schema, rx_finding *finding,
                               const char *character) {
    rx_width lengths;
    rx_schema_lengths(schema->value, &lengths);
    const char *most = lengths.max == RX_UNBOUNDED ? "" : rx_format(arena, "%u", lengths.max);
    finding->help = rx_format(arena,
                              "in place of the lengths, give the pattern "
                              "^[^\"\\\\\\x00-\\x1F]{%u,%s}$; or use another backend",
                              lengths.min, most);
    if (lengths.min < RX_MAX_GENERATED_BYTES) {
        rx_buffer text = {0};
        for (rx_buffer_format(&text, "\"%s", character); text.length <= lengths.min;) {
            rx_buffer_add_byte(&text, 'a');
        }
        rx_buffer_add_byte(&text, '"');
        add_witness(finding, RX_WITNESS_BROKEN_JSON, rx_buffer_finish(&text, arena).data);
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
    rx_status status =
        step->fault == RX_CASE_BROKEN_JSON && !is_raw ? RX_STATUS_IGNORED : RX_STATUS_ENFORCED;
    status = step->fault == RX_CASE_CRASHES ? RX_STATUS_REJECTED : status;
    rx_finding finding = word(walk, kinds[step->fault].rule, kinds[step->fault].severity,
                              kinds[step->fault].effect, step->reason);
    if (is_raw) {
        show_raw_character(walk->inspection.arena, place->schema, &finding, step->witness);
    } else {
        add_witness(&finding, RX_WITNESS_LOST, step->witness);
    }
    add_result(walk, place, (rx_keyword_result){.status = status, .key = key, .finding = finding});
}

void rx_note_reference(rx_walk *walk, const rx_place *place, const char *effect, const char *reason,
                       rx_severity severity) {
    add_result(walk, place,
               (rx_keyword_result){
                   .status = RX_STATUS_IGNORED,
                   .key = rx_schema_key(place->schema, RX_KW_REF),
                   .finding = word(walk, RX_RULE_IGNORED_KEYWORD, severity, effect, reason)});
}
