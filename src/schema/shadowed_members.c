/* Finds a declared member that can also pass as an undeclared one, and so with a wrong value. */
#include <string.h>

#include "document/json_writer.h"
#include "schema/place.h"

enum { MOST_NAMES_TRIED = 64 };

static const rx_schema *schema_of_others(rx_inspection *in, const rx_schema *schema,
                                         const rx_treatment *treatment) {
    static const rx_keyword keywords[] = {RX_KW_ADDITIONAL_PROPERTIES,
                                          RX_KW_UNEVALUATED_PROPERTIES};
    for (size_t i = 0; i < 2; i++) {
        if (rx_enforced_value(treatment, schema, keywords[i])) {
            return rx_schema_child(schema, keywords[i]);
        }
    }
    return rx_boolean_schema(in, true);
}

static bool is_of_class(rx_text name, uint32_t classes) {
    return classes & RX_ANY_CHARACTER || rx_find_character(name, classes) < name.length;
}

rx_schemas rx_shadows_of(rx_inspection *in, const rx_schema *schema, const rx_treatment *treatment,
                         rx_text name) {
    rx_schemas found = {0};
    bool as_other = false;
    bool by_patterns = false;
    for (size_t i = 0; i < treatment->hits.count; i++) {
        as_other |= is_of_class(name, treatment->hits.items[i].step->shadowed);
        by_patterns |= treatment->hits.items[i].step->shadowed_by_patterns;
    }
    for (size_t i = 0; by_patterns && i < rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES); i++) {
        rx_text pattern = rx_schema_name_at(schema, RX_KW_PATTERN_PROPERTIES, i);
        if (rx_matches(in, in->target, pattern, name) == RX_YES) {
            RX_PUSH(in->arena, found, rx_schema_at(schema, RX_KW_PATTERN_PROPERTIES, i));
        }
    }
    if (as_other && rx_enforced_value(treatment, schema, RX_KW_PROPERTY_NAMES)) {
        const rx_value *key = rx_string_instance(in, name);
        as_other =
            key && rx_is_valid(in, rx_schema_child(schema, RX_KW_PROPERTY_NAMES), key) != RX_NO;
    }
    const rx_schema *others =
        as_other && !treatment->closed ? schema_of_others(in, schema, treatment) : NULL;
    if (others) {
        RX_PUSH(in->arena, found, others);
    }
    return found;
}

typedef struct {
    rx_inspection *in;
    const rx_schema *shadow, *declared;
} rivals;

static bool is_wrong(void *context, const rx_value *value) {
    const rivals *r = context;
    return rx_is_valid(r->in, r->declared, value) == RX_NO &&
           rx_is_emitted(r->in, r->shadow, value) == RX_YES;
}

/* A value that the backend emits for `shadow`, and that `declared` forbids; NULL if none is found.
 */
static const char *wrong_value(rx_inspection *in, const rx_schema *shadow,
                               const rx_schema *declared) {
    rivals r = {in, shadow, declared};
    const rx_value *found = rx_find_instance(in, shadow, RX_TYPE_ANY, is_wrong, &r);
    found = found ? found : rx_find_instance(in, declared, RX_TYPE_ANY, is_wrong, &r);
    return rx_instance_text(in, found);
}

/* The required members, and then the wrong one under the name as `spelled`. */
static const char *witness_for(rx_inspection *in, const rx_schema *schema, rx_text spelled,
                               const char *value) {
    bool is_counted =
        rx_schema_get(schema, RX_KW_MIN_PROPERTIES) || rx_schema_get(schema, RX_KW_MAX_PROPERTIES);
    const rx_value *required = rx_object_with(in, schema, (rx_text){0}, NULL);
    const char *base = rx_instance_text(in, required);
    if (!base || !value || is_counted ||
        (rx_schema_get(schema, RX_KW_REQUIRED) &&
         rx_meets_keyword(in, schema, RX_KW_REQUIRED, required) != RX_YES)) {
        return NULL;
    }
    return rx_format(in->arena, "%.*s%s%.*s:%s}", (int)strlen(base) - 1, base,
                     base[1] == '}' ? "" : ",", RX_TEXT_ARGS(spelled), value);
}

static rx_text quoted(rx_arena *arena, rx_text name) {
    rx_buffer out = {0};
    rx_json_text(&out, name);
    return rx_buffer_finish(&out, arena);
}

/* With an escape for its first character, where the backend takes that for another name. NULL data
 * if it does not. */
static rx_text respelled(rx_arena *arena, const rx_treatment *treatment, rx_text name) {
    for (size_t i = 0; i < treatment->hits.count; i++) {
        size_t at = rx_find_character(name, treatment->hits.items[i].step->respelled);
        if (at < name.length && !(name.data[at] & 0x80)) {
            rx_text head = quoted(arena, rx_text_slice(name, 0, at));
            rx_text tail = quoted(arena, rx_text_slice(name, at + 1, name.length));
            const char *escape =
                name.data[at] == '/' ? "\\/" : rx_format(arena, "\\u%04x", name.data[at]);
            return rx_text_of(rx_format(arena, "%.*s%s%s", (int)head.length - 1, head.data, escape,
                                        tail.data + 1));
        }
    }
    return (rx_text){0};
}

static bool escapes_patterns(const rx_treatment *treatment) {
    bool does = false;
    for (size_t i = 0; i < treatment->hits.count; i++) {
        does |= treatment->hits.items[i].step->respelled_past_patterns;
    }
    return does;
}

static bool takes_any_respelled(const rx_schema *schema, const rx_treatment *treatment) {
    return (!rx_schema_get(schema, RX_KW_PATTERN_PROPERTIES) || escapes_patterns(treatment)) &&
           !rx_schema_get(schema, RX_KW_PROPERTY_NAMES);
}

/* What the backend lets through for a member that `keyword` describes at `index`; it has no
 * severity if that is nothing. */
static rx_remark judge_member(rx_walk *walk, const rx_schema *schema, const rx_treatment *treatment,
                              rx_keyword keyword, size_t index) {
    rx_inspection *in = rx_inspection_begin(&walk->inspection, 0);
    rx_text name = rx_schema_name_at(schema, keyword, index);
    name = keyword == RX_KW_PROPERTIES ? name : rx_text_matching(in, name, 1);
    if (!name.data) {
        return (rx_remark){0};
    }
    const rx_schema *declared = rx_schema_at(schema, keyword, index);
    rx_schemas shadows = rx_shadows_of(in, schema, treatment, name);
    rx_text other = shadows.count || walk->has_respelling_note || treatment->closed
                        ? (rx_text){0}
                        : respelled(in->arena, treatment, name);
    if (other.data && takes_any_respelled(schema, treatment)) {
        RX_PUSH(in->arena, shadows, schema_of_others(in, schema, treatment));
    }
    for (size_t i = 0; i < shadows.count; i++) {
        const rx_schema *shadow = shadows.items[i];
        if (!shadow || rx_schema_is_false(shadow) ||
            rx_value_is(declared->value, RX_VALUE_UNKNOWN) ||
            rx_schema_implies(in, shadow, declared)) {
            continue;
        }
        const char *witness = witness_for(in, schema, other.data ? other : quoted(in->arena, name),
                                          wrong_value(in, shadow, declared));
        bool is_plain = witness && !rx_schema_requires(schema, name);
        rx_severity severity = is_plain ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING;
        return (rx_remark){
            .rule = other.data ? RX_RULE_BROKEN_KEYWORD : RX_RULE_IGNORED_KEYWORD,
            .status = other.data ? RX_STATUS_FAULTY : RX_STATUS_IGNORED,
            .severity = other.data ? RX_SEVERITY_NOTE : severity,
            .effect = rx_format(in->arena, "ignores a part of '%s'", rx_keyword_name(keyword).data),
            .reason =
                rx_format(in->arena, "%s'%.*s' can also pass as an undeclared member%s",
                          other.data ? "with an escape in its name, " : "", RX_TEXT_ARGS(name),
                          rx_schema_requires(schema, name) ? ", and of two the last counts" : ""),
            .help = "allow no other members that can have this name, or use another backend",
            .kind = RX_WITNESS_GAINED,
            .witness = witness,
            .is_routine = other.data != NULL};
    }
    return (rx_remark){0};
}

static void check_members(rx_walk *walk, const rx_place *place, const rx_treatment *treatment,
                          rx_keyword keyword) {
    const rx_schema *schema = place->schema;
    if (!rx_enforced_value(treatment, schema, keyword) ||
        !rx_keyword_counts(&walk->inspection, schema, keyword)) {
        return;
    }
    rx_remark worst = {0};
    size_t tried = 0;
    for (size_t i = 0; i < rx_schema_count(schema, keyword) && worst.severity < RX_SEVERITY_ERROR &&
                       tried < MOST_NAMES_TRIED;
         i++) {
        rx_remark remark = judge_member(walk, schema, treatment, keyword, i);
        walk->has_respelling_note |= remark.severity == RX_SEVERITY_NOTE;
        tried += remark.severity > RX_SEVERITY_NOTE || keyword != RX_KW_PROPERTIES;
        worst = remark.severity > worst.severity ? remark : worst;
    }
    if (worst.severity) {
        rx_note_remark(walk, place, rx_schema_key(schema, keyword), worst);
    }
}

void rx_find_shadowed_members(rx_walk *walk, const rx_place *place, const rx_treatment *treatment) {
    bool applies = false;
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        applies |= step->shadowed || step->shadowed_by_patterns ||
                   (step->respelled && !walk->has_respelling_note);
    }
    if (applies) {
        check_members(walk, place, treatment, RX_KW_PROPERTIES);
    }
    if (!walk->has_respelling_note && !treatment->closed && escapes_patterns(treatment)) {
        check_members(walk, place, treatment, RX_KW_PATTERN_PROPERTIES);
    }
}
