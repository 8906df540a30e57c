/* Reports the faults that the cases of a profile name, other than refusals. */
#include <string.h>

#include "base/limits.h"
#include "base/utf8.h"
#include "regex/analysis/lengths.h"
#include "schema/place.h"

#define MEMBERS "@members"
#define OTHER_VALUE "@value"

static const rx_remark remarks[] = {
    [RX_CASE_BROKEN_JSON] = {RX_RULE_BROKEN_KEYWORD, RX_STATUS_FAULTY, RX_SEVERITY_ERROR,
                             .effect = "can emit broken JSON here", .kind = RX_WITNESS_BROKEN_JSON},
    [RX_CASE_NARROWED] = {RX_RULE_BROKEN_KEYWORD, RX_STATUS_NARROWED, RX_SEVERITY_WARNING,
                          .effect = "cannot emit some values that the schema allows",
                          .kind = RX_WITNESS_LOST},
    [RX_CASE_CRASHES] = {RX_RULE_UNSUPPORTED_KEYWORD, RX_STATUS_REJECTED, RX_SEVERITY_ERROR,
                         .effect = RX_FAILS_LATE},
    [RX_CASE_SLOW] = {RX_RULE_SLOW_COMPILE, RX_STATUS_ENFORCED, RX_SEVERITY_WARNING,
                      .effect = "may take seconds to compile this"},
    [RX_CASE_WIDENED] = {RX_RULE_BROKEN_KEYWORD, RX_STATUS_FAULTY, RX_SEVERITY_WARNING,
                         .effect = "can emit a value that the schema forbids",
                         .kind = RX_WITNESS_GAINED},
};

/* The character stands in a string of the least length. */
static void show_raw_character(rx_arena *arena, const rx_place *place, rx_remark *remark,
                               const char *character) {
    rx_width lengths;
    rx_schema_lengths(place->schema->value, &lengths);
    const char *most = lengths.max == RX_UNBOUNDED ? "" : rx_format(arena, "%u", lengths.max);
    remark->help = rx_format(arena,
                             "in place of the lengths, give the pattern "
                             "^[^\"\\\\\\x00-\\x1F]{%u,%s}$; or use another backend",
                             lengths.min, most);
    remark->has_long_witness = lengths.min >= RX_MAX_GENERATED_BYTES;
    if (!remark->has_long_witness) {
        rx_buffer text = {0};
        for (rx_buffer_format(&text, "\"%s", character); text.length <= lengths.min;) {
            rx_buffer_add_byte(&text, 'a');
        }
        rx_buffer_add_byte(&text, '"');
        remark->witness = rx_buffer_finish(&text, arena).data;
    }
}

/* `text` with a value for an undeclared member for OTHER_VALUE. NULL if none was found. */
static const char *fill_in_value(rx_inspection *in, const rx_schema *schema, const char *text) {
    const char *mark = text ? strstr(text, OTHER_VALUE) : NULL;
    if (!mark) {
        return text;
    }
    const rx_schema *others = rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
    const char *value =
        rx_schema_is_object(others) ? rx_instance_text(in, rx_sample_of(in, others)) : "0";
    return value ? rx_format(in->arena, "%.*s%s%s", (int)(mark - text), text, value,
                             mark + strlen(OTHER_VALUE))
                 : NULL;
}

/* `text` with the members of a small object, of which there is at least one, for MEMBERS. */
static const char *fill_in_members(rx_inspection *in, const rx_schema *schema, const char *text) {
    const char *mark = text ? strstr(text, MEMBERS) : NULL;
    if (!mark) {
        return text;
    }
    const rx_value *object = rx_object_with(in, schema, (rx_text){0}, NULL);
    if (object && !rx_value_count(object) && rx_schema_count(schema, RX_KW_PROPERTIES)) {
        object = rx_object_with(in, schema, rx_schema_name_at(schema, RX_KW_PROPERTIES, 0), NULL);
    } else if (object && !rx_value_count(object)) {
        const rx_schema *others = rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
        object = rx_with_member(
            in, object, rx_text_of("a"),
            rx_schema_is_object(others) ? rx_instance_text(in, rx_sample_of(in, others)) : "0");
    }
    const char *members =
        object && rx_is_emitted(in, schema, object) == RX_YES ? rx_instance_text(in, object) : NULL;
    return members ? rx_format(in->arena, "%.*s%.*s%s", (int)(mark - text), text,
                               (int)strlen(members) - 2, members + 1, mark + strlen(MEMBERS))
                   : NULL;
}

/* Other keywords may keep the witness out, and with it all the texts of its kind. Returns whether
 * one may be left. */
static bool choose_gained(rx_inspection *in, const rx_place *place, const rx_treatment *treatment,
                          const rx_keyword_case *step, rx_remark *remark) {
    if (step->takes_whole_bound) {
        rx_schemas merged = {0};
        for (; place; place = place->is_in_place ? place->caller : NULL) {
            RX_PUSH(in->arena, merged, place->schema);
        }
        remark->witness = rx_whole_bound_of(in->arena, merged);
        return remark->witness;
    }
    if (!step->matching) {
        return true;
    }
    const rx_term *kind = rx_own_pattern(in, step->matching);
    rx_width lengths = {0, RX_UNBOUNDED};
    for (; kind && place; place = place->is_in_place ? place->caller : NULL) {
        const rx_term *texts = rx_emitted_texts(in, place->schema, treatment, &lengths);
        if (rx_enforced_value(treatment, place->schema, RX_KW_ENUM) ||
            rx_enforced_value(treatment, place->schema, RX_KW_CONST) ||
            !(rx_declared_types(place->schema) & RX_TYPE_STRING)) {
            return false;
        }
        kind = texts ? rx_term_and(&in->pool, kind, texts) : NULL;
    }
    const rx_value *usual = rx_instance_of(in, step->emits);
    size_t length = usual ? rx_utf8_count(rx_value_text(usual)) : 0;
    if (kind && usual && length >= lengths.min && length <= lengths.max &&
        rx_holds(&in->pool, kind, rx_value_text(usual)) == RX_FOUND) {
        return true;
    }
    rx_evidence found = {.outcome = RX_UNDECIDED};
    if (kind) {
        found = rx_find_text(in, kind, in->pool.nothing, lengths, RX_ORDINARY_CHARACTERS,
                             RX_MAX_BLAME_STEPS);
    }
    remark->witness = rx_instance_text(in, rx_found_instance(in, found));
    remark->has_long_witness = found.outcome == RX_FOUND && !remark->witness;
    return found.outcome != RX_ABSENT;
}

static void report(rx_walk *walk, const rx_place *place, const rx_treatment *treatment,
                   rx_case_hit hit) {
    rx_inspection *in = rx_inspection_begin(&walk->inspection, 0);
    const rx_keyword_case *step = hit.step;
    rx_remark remark = remarks[step->fault];
    remark.reason = step->reason;
    remark.severity = step->level ? (rx_severity)step->level : remark.severity;
    remark.witness = step->emits ? fill_in_members(in, place->schema,
                                                   fill_in_value(in, place->schema, step->emits))
                                 : step->witness;
    if (step->fault == RX_CASE_BROKEN_JSON && step->witness) {
        remark.witness = NULL;
        show_raw_character(in->arena, place, &remark, step->witness);
    } else if (step->fault == RX_CASE_BROKEN_JSON && !step->emits &&
               (!hit.key || rx_is_in_place(rx_keyword_named(rx_value_text(hit.key))))) {
        /* Nothing of what stands there takes effect as it should. */
        remark.status = RX_STATUS_IGNORED;
    } else if (step->fault == RX_CASE_WIDENED &&
               !choose_gained(in, place, treatment, step, &remark)) {
        return;
    }
    remark.help = step->help ? step->help : remark.help;
    if (step->once) {
        rx_text_map_put(walk->lasting, &walk->faults_said, rx_text_of(step->once), walk);
    }
    walk->sources = step->sources;
    rx_note_remark(walk, place, hit.key, remark);
    walk->sources = NULL;
}

void rx_find_case_faults(rx_walk *walk, const rx_place *place, const rx_treatment *treatment) {
    const rx_schema_query *query = walk->inspection.query;
    rx_keyword above = place->origin->keyword;
    above = !above && (place->caller || query->is_string) ? RX_KW_REF : above;
    rx_text holder = above ? rx_keyword_name(above) : rx_text_of("root");
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        bool is_said = step->once && (query->is_wrapper ||
                                      rx_text_map_get(&walk->faults_said, rx_text_of(step->once)));
        if (step->fault >= RX_CASE_BROKEN_JSON && !is_said &&
            (!step->under.count || rx_strings_contain(&step->under, holder))) {
            report(walk, place, treatment, treatment->hits.items[i]);
        }
    }
}
