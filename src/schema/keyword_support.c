/* Walks a schema as the backend does: into the subschemas of the keywords that it reads. */
#include "schema/keyword_support.h"

#include "base/limits.h"
#include "schema/place.h"

/* What is known of a schema object, for rx_support_ignores. */
enum { MET, READS_PATTERN, READS_KEY_PATTERNS };
/* The flags of `visits`. WALKED has the role of the place added to it. */
enum { SHADOWED_LIST, SHADOWED_MAP, WALKED };
/* What is remembered only to save time is dropped at this size. */
enum { MOST_REMEMBERED_BYTES = 4 * 1024 * 1024 };

typedef struct {
    const char *refusal; /* NULL if it is accepted */
    bool is_empty;
} pattern_fate;

static void visit(rx_walk *walk, const rx_place *place);

static void mark(rx_walk *walk, const rx_value *schema, unsigned flag) {
    if (rx_value_get(schema, "pattern") || rx_value_get(schema, "patternProperties")) {
        rx_marks_set(&walk->support.ignored, schema, flag);
    }
}

/* Marks the patterns under a keyword that the backend passes over. */
static void shadow(rx_walk *walk, const rx_value *value, unsigned depth) {
    if (!value || !rx_value_count(value) || depth > RX_MAX_SCHEMA_DEPTH ||
        !rx_marks_set(&walk->visits, value,
                      rx_value_is(value, RX_VALUE_MAP) ? SHADOWED_MAP : SHADOWED_LIST)) {
        return;
    }
    mark(walk, value, MET);
    shadow(walk, rx_follow(&walk->inspection, rx_value_get(value, "$ref")).schema, depth + 1);
    for (size_t i = 0; i < rx_value_count(value); i++) {
        shadow(walk, rx_value_at(value, i), depth + 1);
    }
}

/* The schemas around `place` that describe the same instance. */
static rx_values context_of(rx_arena *arena, const rx_place *place) {
    rx_values context = {0};
    for (; place->is_in_place && context.count < RX_MAX_SPECIMEN_DEPTH; place = place->caller) {
        RX_PUSH(arena, context, place->caller->schema);
    }
    return context;
}

static void refuse(rx_walk *walk, const rx_place *place, rx_refusal refusal) {
    unsigned policy = walk->inspection.rules->unsatisfiable;
    if (refusal.is_unsatisfiable && policy != RX_UNSATISFIABLE_REJECTED &&
        !(policy == RX_UNSATISFIABLE_IF_REQUIRED && place->is_required)) {
        return;
    }
    if (refusal.is_undecided) {
        rx_note_undecided(walk, place, refusal.key, refusal.reason);
    } else {
        rx_note_refusal(walk, place, refusal.key, refusal.reason);
        walk->support.is_accepted &= !refusal.is_malformed || place->references > 0;
    }
}

/* A model is far larger than this, and so is forgotten sooner. */
static const pattern_fate *fate_of(rx_walk *walk, rx_text pattern, rx_context context) {
    rx_arena *arena = &walk->pattern_arena;
    rx_buffer key = {0};
    rx_buffer_add_byte(&key, (char)context);
    rx_buffer_add(&key, pattern);
    pattern_fate *status = rx_text_map_get(&walk->patterns, rx_buffer_text(&key));
    if (!status) {
        rx_inspection *in = &walk->inspection;
        const rx_model *model = rx_inspect_pattern(in, in->target, context, pattern);
        status = RX_NEW(arena, pattern_fate);
        if (model->status == RX_MODEL_REFUSED) {
            *status = (pattern_fate){rx_format(arena, "%s", model->reason),
                                     model->rule == rx_rule_at(RX_RULE_EMPTY_LANGUAGE)};
        }
        rx_text_map_put(arena, &walk->patterns, rx_buffer_text(&key), status);
    }
    rx_buffer_free(&key);
    return status;
}

/* Call only where nothing of the inspection is in use. */
static void bound_memory(rx_walk *walk) {
    rx_inspection *in = &walk->inspection;
    if (rx_arena_size(in->arena) + rx_arena_size(&in->pool.arena) > MOST_REMEMBERED_BYTES) {
        rx_inspection_forget(in);
    }
    if (rx_arena_size(&walk->pattern_arena) > MOST_REMEMBERED_BYTES) {
        rx_arena_free(&walk->pattern_arena);
        walk->patterns = (rx_text_map){0};
    }
}

static void check_pattern(rx_walk *walk, const rx_place *place, const rx_value *key,
                          const rx_value *pattern, rx_context context) {
    if (place->only_parsed || walk->inspection.query->patterns_compile ||
        !rx_value_is(pattern, RX_VALUE_STRING)) {
        return;
    }
    bound_memory(walk);
    const pattern_fate *status = fate_of(walk, rx_value_text(pattern), context);
    bool is_spared = status->is_empty && !place->is_required &&
                     walk->inspection.rules->unsatisfiable == RX_UNSATISFIABLE_IF_REQUIRED;
    if (status->refusal && !is_spared) {
        rx_note_refused_pattern(walk, place, key, status->refusal);
    }
}

static bool needs_child(rx_walk *walk, const rx_place *place, rx_text keyword,
                        const rx_value *key) {
    double least = 0;
    rx_types types = rx_declared_types(place->schema);
    if (!place->is_required) {
        return false;
    }
    if (rx_text_is(keyword, "properties")) {
        return types == RX_TYPE_OBJECT &&
               rx_is_required(&walk->inspection, place->schema, rx_value_text(key));
    }
    return rx_text_is(keyword, "allOf") ||
           (rx_text_is(keyword, "items") && types == RX_TYPE_ARRAY &&
            rx_value_number(rx_value_get(place->schema, "minItems"), &least) && least > 0);
}

static void visit_children(rx_walk *walk, const rx_place *place, size_t member, bool only_parsed) {
    const rx_value *key = rx_value_key_at(place->schema, member);
    const rx_value *value = rx_value_at(place->schema, member);
    const rx_assertion_keyword *keyword = rx_find_assertion(rx_value_text(key));
    bool is_map = keyword->content == RX_HOLDS_MAP;
    bool holds_several = rx_value_is(value, is_map ? RX_VALUE_MAP : RX_VALUE_LIST);
    /* "additionalProperties": false and the like are the business of the object itself. */
    if (!holds_several && (is_map || !rx_value_is(value, RX_VALUE_MAP))) {
        return;
    }
    rx_origin origin = {.parent = place,
                        .keyword = key,
                        .group = {.value = value,
                                  .starts_at_root = place->origin->group.starts_at_root,
                                  .holds_several = holds_several}};
    for (size_t i = 0; i < (holds_several ? rx_value_count(value) : 1); i++) {
        rx_place child = {.schema = holds_several ? rx_value_at(value, i) : value,
                          .origin = &origin,
                          .index = i,
                          .caller = place,
                          .depth = place->depth + 1,
                          .references = place->references,
                          .is_in_place = keyword->is_in_place,
                          .only_parsed = place->only_parsed || only_parsed};
        child.is_required =
            needs_child(walk, place, rx_value_text(key), is_map ? rx_value_key_at(value, i) : NULL);
        child.is_key =
            keyword->is_in_place ? place->is_key : rx_text_is(rx_value_text(key), "propertyNames");
        visit(walk, &child);
    }
}

static bool is_on_the_way(const rx_place *place, const rx_value *schema) {
    for (; place; place = place->caller) {
        if (rx_value_offset(place->schema) == rx_value_offset(schema)) {
            return true;
        }
    }
    return false;
}

/* Whether the reference of `place` has to be merged with other assertions. */
static bool has_siblings(const rx_walk *walk, const rx_place *place) {
    for (;; place = place->caller) {

        const rx_value *all = rx_value_get(place->schema, "allOf");
        if (rx_count_merged(&walk->inspection, place->schema) > 1 ||
            (all && rx_value_count(all) > 1)) {
            return true;
        }
        if (!place->is_in_place || !place->origin->parent) {
            return false;
        }
    }
}

static bool is_in_a_property(const rx_place *place) {
    for (; place; place = place->caller) {
        if (place->origin->keyword &&
            rx_text_is(rx_value_text(place->origin->keyword), "properties")) {
            return true;
        }
    }
    return false;
}

/* Says what comes of a reference that the backend does not follow, and whether it does. */
static bool admit_reference(rx_walk *walk, const rx_place *place, const rx_value *reference,
                            rx_link link) {
    const rx_keyword_rules *rules = walk->inspection.rules;
    const rx_value *key = rx_value_key(place->schema, "$ref");
    bool is_pointer = rx_text_starts_with(rx_value_text(reference), "#/");
    if (rules->max_reference_depth && place->references >= rules->max_reference_depth) {
        const char *reason =
            rx_format(walk->inspection.arena, "references are followed only %u deep",
                      rules->max_reference_depth);
        if (is_in_a_property(place)) {
            rx_note_reference(walk, place, "leaves out the member here, even a required one",
                              reason, RX_SEVERITY_WARNING);
        } else {
            rx_note_refusal(walk, place, key, reason);
        }
    } else if (rx_backend_follows(&walk->inspection, reference, link)) {
        if (rules->rejects_circular_siblings && is_on_the_way(place, link.schema) &&
            has_siblings(walk, place)) {
            rx_note_refusal(walk, place, key,
                            "a circular reference cannot be merged with other keywords");
        }
        return true;
    } else if (rules->ignores_other_references && !is_pointer) {
        rx_note_reference(walk, place, "ignores '$ref'",
                          "any value passes a reference that is no pointer within the schema",
                          RX_SEVERITY_ERROR);
    } else {
        rx_note_refusal(walk, place, key,
                        link.schema ? "it cannot follow a reference of this form"
                                    : "this leads to nothing within the schema");
    }
    return false;
}

static void visit_reference(rx_walk *walk, const rx_place *place, const rx_value *reference) {
    if (place->only_parsed || !rx_value_is(reference, RX_VALUE_STRING)) {
        return;
    }
    rx_link link = rx_follow(&walk->inspection, reference);
    if (!admit_reference(walk, place, reference, link)) {
        shadow(walk, link.schema, place->depth);
        return;
    }
    /* A definition that is compiled by itself must have a value, whoever refers to it. */
    bool is_required = place->is_required || !has_siblings(walk, place);
    rx_buffer pointer = {0}; /* the inspection may forget its own */
    rx_buffer_add(&pointer, link.pointer);
    rx_origin origin = {.group = {link.schema, rx_buffer_text(&pointer), true, false}};
    visit(walk, &(rx_place){.schema = link.schema,
                            .origin = &origin,
                            .caller = place,
                            .depth = place->depth + 1,
                            .references = place->references + 1,
                            .is_in_place = true,
                            .is_required = is_required,
                            .is_key = place->is_key});
    rx_buffer_free(&pointer);
}

static void read_keyword(rx_walk *walk, const rx_place *place, size_t member, rx_regard regard) {
    const rx_value *key = rx_value_key_at(place->schema, member);
    const rx_value *value = rx_value_at(place->schema, member);
    const rx_assertion_keyword *keyword = rx_find_assertion(rx_value_text(key));
    bool counts = regard > RX_PARSED && !place->only_parsed;
    if (counts && rx_text_is(rx_value_text(key), "pattern")) {
        mark(walk, place->schema, READS_PATTERN);
        check_pattern(walk, place, key, value,
                      place->is_key ? RX_CONTEXT_PROPERTY_NAMES : RX_CONTEXT_SCHEMA);
    }
    bool has_key_patterns = counts && rx_text_is(rx_value_text(key), "patternProperties") &&
                            rx_value_is(value, RX_VALUE_MAP);
    for (size_t i = 0; has_key_patterns && i < rx_value_count(value); i++) {
        mark(walk, place->schema, READS_KEY_PATTERNS);
        check_pattern(walk, place, key, rx_value_key_at(value, i), RX_CONTEXT_PATTERN_PROPERTIES);
    }
    if (keyword->content == RX_HOLDS_REFERENCE) {
        visit_reference(walk, place, value);
    } else if (keyword->content != RX_HOLDS_DATA) {
        visit_children(walk, place, member, regard == RX_PARSED);
    }
}

static bool is_refused(rx_refusals refusals, const rx_value *key) {
    for (size_t i = 0; i < refusals.count; i++) {
        if (refusals.items[i].key == key && !refusals.items[i].is_unsatisfiable &&
            !refusals.items[i].is_undecided) {
            return true;
        }
    }
    return false;
}

static bool stops_at_refusal(const rx_treatment *treatment) {
    return treatment->hits.count &&
           rx_case_rejects(treatment->hits.items[treatment->hits.count - 1].step);
}

/* Returns the most regard that any treatment has for the keyword. */
static rx_regard judge_keyword(rx_walk *walk, const rx_place *place, rx_arena *scratch,
                               const rx_value *key, rx_treatments treatments) {
    const rx_assertion_keyword *keyword = rx_find_assertion(rx_value_text(key));
    rx_regard most = RX_UNREAD;
    bool is_harmed = place->only_parsed;
    for (size_t i = 0; i < treatments.count; i++) {
        const rx_treatment *treatment = &treatments.items[i];
        rx_regard regard = rx_regard_of(treatment, rx_value_text(key));
        /* What the backend would do with a schema that it refuses is not known. */
        regard = stops_at_refusal(treatment) ? RX_ENFORCED : regard;
        most = regard > most && keyword->types & treatment->types ? regard : most;
        if (regard == RX_ENFORCED || is_harmed || !(keyword->types & treatment->types)) {
            continue;
        }
        rx_harm harm = rx_harm_of(&walk->inspection, place->schema, context_of(scratch, place),
                                  treatment, keyword);
        is_harmed = harm.severity != RX_SEVERITY_NONE;
        if (is_harmed) {
            rx_note_ignored(walk, place, key, treatment, harm);
        }
    }
    if (!is_harmed && most > RX_PARSED && !keyword->is_structure &&
        !stops_at_refusal(&treatments.items[0])) {
        rx_note_enforced(walk, place, key);
    }
    return most;
}

static void note_faults(rx_walk *walk, const rx_place *place, rx_treatments treatments) {
    rx_text holder =
        rx_text_of(place->caller || walk->inspection.query->is_string ? "$ref" : "root");
    holder = place->origin->keyword ? rx_value_text(place->origin->keyword) : holder;
    for (size_t i = 0; i < treatments.count && !place->only_parsed; i++) {
        for (size_t j = 0; j < treatments.items[i].hits.count; j++) {
            rx_case_hit hit = treatments.items[i].hits.items[j];
            if (hit.step->fault >= RX_CASE_BROKEN_JSON &&
                (!hit.step->under.count || rx_strings_contain(&hit.step->under, holder))) {
                rx_note_fault(walk, place, hit.key, hit.step);
            }
        }
    }
}

static void visit_object(rx_walk *walk, const rx_place *place) {
    rx_inspection *in = &walk->inspection;
    bound_memory(walk);
    rx_arena scratch = {0};
    bool is_string = place->is_key || (in->query->is_string && !place->caller);
    rx_treatments treatments = rx_treat(in, &scratch, place->schema, is_string ? "string" : NULL);
    rx_refusals refusals =
        rx_refusals_of(in, &scratch, place->schema, context_of(&scratch, place), treatments);
    for (size_t i = 0; i < refusals.count; i++) {
        refuse(walk, place, refusals.items[i]);
    }
    note_faults(walk, place, treatments);
    mark(walk, place->schema, MET);
    for (size_t i = 0; i < rx_value_count(place->schema); i++) {
        const rx_value *key = rx_value_key_at(place->schema, i);
        const rx_assertion_keyword *keyword = rx_find_assertion(rx_value_text(key));
        /* Of repeated keys the last counts. */
        if (!keyword || rx_value_key(place->schema, keyword->name) != key) {
            continue;
        }
        bool is_rejected = is_refused(refusals, key);
        rx_regard regard =
            is_rejected ? RX_ENFORCED : judge_keyword(walk, place, &scratch, key, treatments);
        if (regard != RX_UNREAD) {
            read_keyword(walk, place, i, regard);
        }
        if (regard <= RX_PARSED && keyword->content != RX_HOLDS_DATA) {
            const rx_value *value = rx_value_at(place->schema, i);
            shadow(walk,
                   keyword->content == RX_HOLDS_REFERENCE ? rx_follow(in, value).schema : value,
                   place->depth);
        }
    }
    rx_arena_free(&scratch);
}

static void visit(rx_walk *walk, const rx_place *place) {
    const rx_keyword_rules *rules = walk->inspection.rules;
    const rx_value *schema = place->schema;
    uint32_t role = (rules->max_reference_depth ? place->references << 3 : 0) |
                    place->is_required << 2 | place->is_key << 1 | place->only_parsed;
    if (rx_value_is(schema, RX_VALUE_UNKNOWN) ||
        !rx_marks_set(&walk->visits, schema, WALKED + role)) {
        return;
    }
    if (place->depth > RX_MAX_SCHEMA_DEPTH) {
        rx_note_reference(walk, place->caller, "may or may not enforce this",
                          "rxcompat follows references no deeper", RX_SEVERITY_WARNING);
    } else if (rx_value_is(schema, RX_VALUE_MAP)) {
        visit_object(walk, place);
    } else if (!rx_value_is(schema, RX_VALUE_BOOLEAN)) {
        /* In "dependencies", a list of names takes the place of a schema. */
        if (!place->origin->keyword ||
            !rx_text_is(rx_value_text(place->origin->keyword), "dependencies")) {
            rx_note_refusal(walk, place, NULL, "a schema must be an object");
        }
    } else if (rules->boolean_schemas == RX_BOOLEANS_REJECTED) {
        rx_note_refusal(walk, place, NULL, "true and false are not taken for schemas");
    } else if (!rx_value_is_true(schema)) {
        refuse(walk, place, (rx_refusal){NULL, "no value meets this schema", true, false, false});
    }
}

static rx_keyword_support survey_on(rx_arena *arena, const rx_schema_query *query,
                                    const rx_dialect *target) {
    rx_arena passing = {0};
    rx_arena lasting = {0};
    rx_schema_index *index = query->index ? query->index : rx_index_schemas(&lasting, query->root);
    rx_walk walk = {.inspection = {.arena = &passing,
                                   .query = query,
                                   .target = target,
                                   .rules = target->keywords,
                                   .draft = index->draft,
                                   .index = index},
                    .arena = arena,
                    .support = {.is_accepted = true, .ignored.arena = arena},
                    .visits.arena = &lasting,
                    .reported.arena = &lasting};
    rx_origin origin = {.group = {.value = query->schema, .pointer = {"", 0}}};
    if (target->keywords) {
        visit(&walk, &(rx_place){.schema = query->schema, .origin = &origin, .is_required = true});
    }
    rx_inspection_forget(&walk.inspection);
    rx_table_free(&walk.inspection.types);
    rx_arena_free(&walk.pattern_arena);
    rx_arena_free(&lasting);
    return walk.support;
}

static const rx_value *subject_of(const rx_keyword_result *result) {
    return result->key ? result->key : result->schema;
}

/* A move changes nothing where the old backend had the same fault, or refused the whole schema for
 * which the new one only fails too. */
static void demote_shared_faults(rx_arena *arena, rx_keyword_support *support,
                                 rx_schema_query query) {
    rx_arena scratch = {0};
    rx_marks faults = {.arena = &scratch};
    query.lists_only_findings = true;
    query.patterns_compile = false;
    rx_keyword_support before = survey_on(&scratch, &query, query.source);
    for (size_t i = 0; i < before.keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&before.keywords, i);
        rx_marks_set(&faults, subject_of(&result), rx_result_flag(&result));
    }
    for (size_t i = 0; i < support->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support->keywords, i);
        if (result.finding.rule &&
            (rx_marks_test(&faults, subject_of(&result), rx_result_flag(&result)) ||
             (!before.is_accepted && !support->is_accepted))) {
            result.finding.severity = RX_SEVERITY_NOTE;
            rx_keyword_list_set(arena, &support->keywords, i, &result);
        }
    }
    rx_arena_free(&scratch);
}

rx_keyword_support rx_find_keyword_support(rx_arena *arena, const rx_schema_query *query,
                                           const rx_dialect *target) {
    rx_schema_query own = *query;
    own.root = own.root ? own.root : own.schema;
    rx_keyword_support support = survey_on(arena, &own, target);
    if (own.source && own.source->info.is_backend) {
        demote_shared_faults(arena, &support, own);
    }
    return support;
}

bool rx_support_ignores(const rx_keyword_support *support, const rx_value *schema,
                        const char *keyword) {
    unsigned read = rx_text_is(rx_text_of(keyword), "pattern") ? READS_PATTERN : READS_KEY_PATTERNS;
    return rx_marks_test(&support->ignored, schema, MET) &&
           !rx_marks_test(&support->ignored, schema, read);
}
