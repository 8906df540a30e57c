/* Words what the walk finds. */
#include "schema/place.h"

/* The flags of `reported` beyond those of rx_result_flag. */
enum { IS_ENFORCED = RX_RULE_COUNT * RX_STATUS_COUNT, HAS_FINDING };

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
    return (rule ? rx_rule_id_of(rule) : RX_RULE_COUNT) * RX_STATUS_COUNT + result->status;
}

/* One key can break several rules of a service, which its reasons tell apart. */
static bool is_new(rx_walk *walk, const rx_value *subject, const rx_keyword_result *result) {
    bool is_first = rx_marks_set(&walk->reported, subject, rx_result_flag(result));
    if (!walk->sources || result->status != RX_STATUS_REJECTED) {
        return is_first;
    }
    rx_buffer key = {0};
    rx_buffer_format(&key, "%zu %s", rx_value_offset(subject), result->finding.reason);
    is_first = rx_text_map_put(walk->lasting, &walk->faults_said, rx_buffer_text(&key), walk);
    rx_buffer_free(&key);
    return is_first;
}

/* Nothing is said twice, as when references lead to one place at several depths. */
static void add_result(rx_walk *walk, const rx_place *place, rx_keyword_result result) {
    const rx_value *subject = result.key ? result.key : place->schema->value;
    if ((!result.finding.rule && rx_marks_test(&walk->reported, subject, HAS_FINDING)) ||
        !is_new(walk, subject, &result)) {
        return;
    }
    if (result.finding.rule && !walk->inspection.query->lists_only_findings) {
        rx_marks_set(&walk->reported, subject, HAS_FINDING);
        walk->lists_twice |= rx_marks_test(&walk->reported, subject, IS_ENFORCED);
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
                        .help = rx_rule_at(rule)->help,
                        .sources = walk->sources};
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
    walk->support.is_refused_at_once |= !is_late && !result.repeats_pattern_result;
    result.status = RX_STATUS_REJECTED;
    result.finding = word(walk, RX_RULE_UNSUPPORTED_KEYWORD, RX_SEVERITY_ERROR,
                          is_late ? RX_FAILS_LATE : "rejects this schema", reason);
    result.finding.help = walk->help ? walk->help : result.finding.help;
    add_result(walk, place, result);
}

void rx_note_refusal(rx_walk *walk, const rx_place *place, const rx_value *key,
                     const char *reason) {
    add_refusal(walk, place, (rx_keyword_result){.key = key}, reason);
}

void rx_note_unparsed(rx_walk *walk, const rx_place *place, const rx_value *key,
                      const char *reason) {
    walk->support.is_accepted = false;
    rx_finding finding = word(walk, RX_RULE_UNPARSED_GRAMMAR, RX_SEVERITY_ERROR,
                              rx_effect_of_unparsed(walk->inspection.target), reason);
    finding.help = key ? finding.help : "drop the bounds that say nothing, or split the schema";
    add_result(walk, place,
               (rx_keyword_result){.status = RX_STATUS_REJECTED, .key = key, .finding = finding});
}

void rx_note_undecided(rx_walk *walk, const rx_place *place, const rx_value *key,
                       const char *reason) {
    rx_finding finding = word(walk, RX_RULE_UNPROVED, RX_SEVERITY_WARNING,
                              "may reject this schema, which was not judged in full", reason);
    finding.help = walk->help ? walk->help : "simplify the schema, or try it on the real backend";
    add_result(walk, place,
               (rx_keyword_result){.status = RX_STATUS_ENFORCED, .key = key, .finding = finding});
}

void rx_note_refused_pattern(rx_walk *walk, const rx_place *place, const rx_value *key,
                             const char *reason) {
    add_refusal(walk, place, (rx_keyword_result){.key = key, .repeats_pattern_result = true},
                reason);
}

void rx_note_dropped_pattern(rx_walk *walk, const rx_place *place) {
    add_result(walk, place,
               (rx_keyword_result){.status = RX_STATUS_IGNORED,
                                   .key = rx_schema_key(place->schema, RX_KW_PATTERN)});
}

/* NULL if it only seems to be ignored. */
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
        is_ever_read |= rules->cases.items[i].enforcements[keyword] >= RX_PARTLY_ENFORCED;
    }
    if (!is_ever_read && keyword != RX_KW_TYPE) {
        return walk->inspection.target->service
                   ? "it is not among the keywords that are documented as enforced"
                   : "this keyword is not implemented";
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
    /* The cases that read a pattern ask for a string, which an expression will be. */
    if (keyword == RX_KW_PATTERN &&
        rx_value_is(rx_schema_get(place->schema, keyword), RX_VALUE_UNKNOWN)) {
        return NULL;
    }
    return rx_schema_get(place->schema, RX_KW_TYPE) ? "it is not implemented for such a schema"
                                                    : "it is read only beside a 'type'";
}

void rx_note_ignored(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                     const rx_treatment *treatment, rx_impact impact) {
    const char *reason = why_ignored(walk, place, keyword, treatment);
    if (!reason) {
        return;
    }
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
                 reason),
        .concerns_pattern = concerns_pattern};
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        if (rx_case_weakens(step, keyword)) {
            result.finding.sources = step->sources;
        }
    }
    add_witness(&result.finding, RX_WITNESS_GAINED,
                rx_instance_text(&walk->inspection, impact.witness));
    add_result(walk, place, result);
}

void rx_note_remark(rx_walk *walk, const rx_place *place, const rx_value *key, rx_remark remark) {
    rx_finding finding = word(walk, remark.rule, remark.severity, remark.effect, remark.reason);
    finding.help = remark.help ? remark.help : finding.help;
    finding.is_routine = remark.is_routine;
    add_witness(&finding, remark.kind, remark.witness);
    add_result(walk, place,
               (rx_keyword_result){.status = remark.status,
                                   .key = key,
                                   .finding = finding,
                                   .has_long_witness = remark.has_long_witness,
                                   .long_witness_kind = remark.kind});
}

void rx_drop_double_entries(rx_walk *walk) {
    rx_keyword_list *list = &walk->support.keywords;
    size_t kept = 0;
    for (size_t i = 0; walk->lists_twice && i < list->count; i++) {
        rx_keyword_result result = rx_keyword_at(list, i);
        if (result.finding.rule || !rx_marks_test(&walk->reported, result.key, HAS_FINDING)) {
            rx_keyword_list_set(walk->arena, list, kept++, &result);
        }
    }
    list->count = walk->lists_twice ? kept : list->count;
}

void rx_note_reference(rx_walk *walk, const rx_place *place, const char *effect, const char *reason,
                       rx_severity severity) {
    add_result(walk, place,
               (rx_keyword_result){
                   .status = RX_STATUS_IGNORED,
                   .key = rx_schema_key(place->schema, RX_KW_REF),
                   .finding = word(walk, RX_RULE_IGNORED_KEYWORD, severity, effect, reason)});
}
