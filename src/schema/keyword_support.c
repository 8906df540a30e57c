/* Walks a schema as the backend does: into the subschemas of the keywords that it reads. */
#include "schema/keyword_support.h"

#include "base/limits.h"
#include "document/number.h"
#include "schema/place.h"

/* What is remembered only to save time is dropped at this size. */
enum { MOST_REMEMBERED_BYTES = 2 * 1024 * 1024 };

typedef struct {
    const char *refusal; /* NULL if it is accepted */
    bool is_empty, is_unparsed, is_dropped;
} pattern_status;

static void visit(rx_walk *walk, const rx_place *place);

/* The schemas around `place` that describe the same instance. */
static rx_schemas context_of(rx_arena *arena, const rx_place *place) {
    rx_schemas context = {0};
    for (; place->is_in_place && context.count < RX_MAX_INSTANCE_DEPTH; place = place->caller) {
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
        walk->is_undecided = true;
        rx_note_undecided(walk, place, refusal.key, refusal.reason);
    } else if (refusal.is_unparsed) {
        rx_note_unparsed(walk, place, refusal.key, refusal.reason);
    } else {
        walk->sources = refusal.step ? refusal.step->sources : NULL;
        walk->help = refusal.step ? refusal.step->help : NULL;
        rx_note_refusal(walk, place, refusal.key, refusal.reason);
        walk->sources = NULL;
        walk->help = NULL;
        walk->support.is_accepted &= !refusal.is_malformed || place->references > 0;
    }
}

/* A model is far larger than this, and so is forgotten sooner. */
static const pattern_status *status_of(rx_walk *walk, rx_text pattern, rx_context context) {
    rx_arena *arena = &walk->pattern_arena;
    rx_buffer key = {0};
    rx_buffer_add_byte(&key, (char)context);
    rx_buffer_add(&key, pattern);
    pattern_status *status = rx_text_map_get(&walk->patterns, rx_buffer_text(&key));
    if (!status) {
        rx_inspection *in = &walk->inspection;
        const rx_model *model = rx_inspect_pattern(in, in->target, context, pattern);
        status = RX_NEW(arena, pattern_status);
        if (model->status == RX_MODEL_REFUSED) {
            *status = (pattern_status){rx_format(arena, "%s", model->reason),
                                       model->rule == rx_rule_at(RX_RULE_EMPTY_LANGUAGE),
                                       model->rule == rx_rule_at(RX_RULE_UNPARSED_GRAMMAR), false};
        }
        status->is_dropped = model->status == RX_MODEL_DROPPED && model->reason;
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
        if (walk->before) {
            rx_inspection_forget(walk->before);
        }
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
    const pattern_status *status = status_of(walk, rx_value_text(pattern), context);
    bool is_spared = status->is_empty && !place->is_required &&
                     walk->inspection.rules->unsatisfiable == RX_UNSATISFIABLE_IF_REQUIRED;
    if (status->refusal && !is_spared) {
        rx_note_refused_pattern(walk, place, key, status->refusal);
        walk->support.is_refused_at_once |= !status->is_unparsed;
    }
}

static bool drops_pattern(rx_walk *walk, const rx_place *place) {
    const rx_value *pattern = rx_schema_get(place->schema, RX_KW_PATTERN);
    const rx_handling *handling =
        rx_dialect_handlings(walk->inspection.target, RX_CONTEXT_SCHEMA)->items;
    return handling->unanchored == RX_UNANCHORED_DROPPED && rx_value_is(pattern, RX_VALUE_STRING) &&
           status_of(walk, rx_value_text(pattern), RX_CONTEXT_SCHEMA)->is_dropped;
}

static bool needs_child(const rx_place *place, rx_keyword keyword, const rx_value *key) {
    rx_types types = rx_declared_types(place->schema);
    if (!place->is_required) {
        return false;
    }
    if (keyword == RX_KW_PROPERTIES) {
        return types == RX_TYPE_OBJECT && rx_schema_requires(place->schema, rx_value_text(key));
    }
    return keyword == RX_KW_ALL_OF ||
           (keyword == RX_KW_ITEMS && types == RX_TYPE_ARRAY &&
            rx_count_or(rx_schema_get(place->schema, RX_KW_MIN_ITEMS), 0) > 0);
}

static void visit_children(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                           bool only_parsed) {
    const rx_value *value = rx_schema_get(place->schema, keyword);
    bool is_map = rx_holds_map(keyword);
    bool holds_several = rx_value_is(value, is_map ? RX_VALUE_MAP : RX_VALUE_LIST);
    /* "additionalProperties": false and the like are the business of the object itself. */
    if (!holds_several && (is_map || !rx_value_is(value, RX_VALUE_MAP))) {
        return;
    }
    bool is_merged = place->is_merged ? keyword == RX_KW_ANY_OF
                                      : keyword == RX_KW_ALL_OF &&
                                            rx_merges_members(&walk->inspection, place->schema);
    rx_origin origin = {.parent = place,
                        .keyword = keyword,
                        .group = {.value = value,
                                  .starts_at_root = place->origin->group.starts_at_root,
                                  .holds_several = holds_several}};
    for (size_t i = 0; i < (holds_several ? rx_value_count(value) : 1); i++) {
        rx_place child = {
            .schema = rx_subschema(place->schema, holds_several ? rx_value_at(value, i) : value),
            .origin = &origin,
            .index = i,
            .caller = place,
            .depth = place->depth + 1,
            .references = place->references,
            .is_in_place = rx_is_in_place(keyword),
            .only_parsed = place->only_parsed || only_parsed,
            .is_merged = is_merged};
        child.is_required = needs_child(place, keyword, is_map ? rx_value_key_at(value, i) : NULL);
        child.is_key = rx_is_in_place(keyword) ? place->is_key : keyword == RX_KW_PROPERTY_NAMES;
        visit(walk, &child);
    }
}

static void visit_reference(rx_walk *walk, const rx_place *place, const rx_value *reference) {
    if (place->only_parsed || !rx_value_is(reference, RX_VALUE_STRING)) {
        return;
    }
    rx_link link = rx_backend_link(&walk->inspection, place->schema);
    if (walk->inspection.rules->only_refuses ? !link.schema
                                             : !rx_admit_reference(walk, place, reference, link)) {
        rx_mark_unread(walk, rx_schema_target(place->schema), place->depth);
        return;
    }
    /* A definition that is compiled by itself must have a value, whoever refers to it. */
    bool is_required = place->is_required || !rx_has_siblings(walk, place);
    rx_origin origin = {.group = {link.schema->value, link.pointer, true, false}};
    visit(walk, &(rx_place){.schema = link.schema,
                            .origin = &origin,
                            .caller = place,
                            .depth = place->depth + 1,
                            .references = place->references + 1,
                            .is_in_place = true,
                            .is_required = is_required,
                            .is_key = place->is_key,
                            .is_merged = place->is_merged});
}

static void read_keyword(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                         rx_enforcement enforcement) {
    const rx_value *key = rx_schema_key(place->schema, keyword);
    const rx_value *value = rx_schema_get(place->schema, keyword);
    bool counts = enforcement > RX_PARSED && !place->only_parsed;
    if (counts && keyword == RX_KW_PATTERN) {
        rx_mark_patterns(walk, place->schema, RX_READS_PATTERN);
        check_pattern(walk, place, key, value,
                      place->is_key ? RX_CONTEXT_PROPERTY_NAMES : RX_CONTEXT_SCHEMA);
    }
    bool has_key_patterns =
        counts && keyword == RX_KW_PATTERN_PROPERTIES && rx_value_is(value, RX_VALUE_MAP);
    for (size_t i = 0; has_key_patterns && i < rx_value_count(value); i++) {
        rx_mark_patterns(walk, place->schema, RX_READS_KEY_PATTERNS);
        check_pattern(walk, place, key, rx_value_key_at(value, i), RX_CONTEXT_PATTERN_PROPERTIES);
    }
    if (keyword == RX_KW_REF) {
        visit_reference(walk, place, value);
    } else if (rx_holds_schemas(keyword)) {
        visit_children(walk, place, keyword, enforcement == RX_PARSED);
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
           !treatment->hits.items[treatment->hits.count - 1].step->sources &&
           rx_case_rejects(treatment->hits.items[treatment->hits.count - 1].step);
}

/* Returns the most that any treatment does with the keyword. */
static rx_enforcement judge_keyword(rx_walk *walk, const rx_place *place, rx_arena *scratch,
                                    rx_keyword keyword, rx_treatments treatments) {
    rx_enforcement most = RX_UNREAD;
    bool has_impact = place->only_parsed;
    for (size_t i = 0; i < treatments.count; i++) {
        const rx_treatment *treatment = &treatments.items[i];
        rx_enforcement enforcement = rx_enforcement_of(treatment, keyword);
        /* What the backend would do with a schema that it refuses is not known. */
        enforcement = stops_at_refusal(treatment) ? RX_ENFORCED : enforcement;
        most = enforcement > most && rx_keywords[keyword].types & treatment->types ? enforcement
                                                                                   : most;
        if (enforcement == RX_ENFORCED || has_impact ||
            !(rx_keywords[keyword].types & treatment->types)) {
            continue;
        }
        rx_impact impact = rx_ignored_impact(&walk->inspection, place->schema,
                                             context_of(scratch, place), treatment, keyword);
        has_impact = impact.severity != RX_SEVERITY_NONE;
        if (has_impact) {
            rx_note_ignored(walk, place, keyword, treatment, impact);
        }
    }
    if (!has_impact && most > RX_PARSED && keyword == RX_KW_PATTERN && drops_pattern(walk, place)) {
        rx_note_dropped_pattern(walk, place);
    } else if (!has_impact && most > RX_PARSED && !rx_keywords[keyword].is_structure &&
               !stops_at_refusal(&treatments.items[0])) {
        rx_note_enforced(walk, place, rx_schema_key(place->schema, keyword));
    }
    return most;
}

static void review_treatments(rx_walk *walk, const rx_place *place, rx_treatments treatments) {
    const rx_schema_query *query = walk->inspection.query;
    for (size_t i = 0; i < treatments.count && !place->only_parsed; i++) {
        const rx_treatment *treatment = &treatments.items[i];
        walk->inspection.is_at_root = false;
        rx_find_case_faults(walk, place, treatment);
        if (!stops_at_refusal(treatment) && !query->is_wrapper && !query->is_string &&
            !place->is_key) {
            rx_find_shadowed_members(walk, place, treatment);
            rx_find_early_tuples(walk, place, treatment);
            rx_find_crossed_constants(walk, place, treatment);
            rx_find_name_faults(walk, place, treatment);
            rx_find_digit_range_faults(walk, place, treatment);
            rx_find_lost_documents(walk, place, treatment);
        }
    }
}

/* A whole schema and each definition that stands alone are merged and compiled by themselves. */
static void check_contradictions(rx_walk *walk, const rx_place *place) {
    bool stands_alone =
        !place->caller || (!place->origin->parent && !rx_has_siblings(walk, place->caller));
    if (walk->inspection.rules->unsatisfiable == RX_UNSATISFIABLE_IF_REQUIRED && stands_alone &&
        !walk->contradiction.schema && walk->support.is_accepted) {
        walk->contradiction =
            rx_find_contradiction(&walk->inspection, walk->lasting, place->schema);
    }
}

/* The reasons of the object itself are the more exact, and come first. */
static void report_contradiction(rx_walk *walk, const rx_place *place) {
    rx_refusal refusal = walk->contradiction.refusal;
    if (walk->contradiction.schema == place->schema && walk->support.is_accepted) {
        refusal.is_unsatisfiable = false;
        refuse(walk, place, refusal);
    }
}

static void visit_object(rx_walk *walk, const rx_place *place) {
    rx_inspection *in = &walk->inspection;
    bound_memory(walk);
    rx_arena *scratch = &walk->scratch;
    const rx_arena earlier = *scratch;
    bool is_string = place->is_key || (in->query->is_string && !place->caller);
    check_contradictions(walk, place);
    bool is_at_root = !rx_top_of(place)->caller && !in->query->is_string;
    in->is_at_root = is_at_root;
    rx_treatments treatments = rx_treat(in, scratch, place->schema, is_string ? "string" : NULL);
    rx_refusals refusals =
        rx_refusals_of(in, scratch, place->schema, context_of(scratch, place), treatments);
    for (size_t i = 0; i < refusals.count; i++) {
        refuse(walk, place, refusals.items[i]);
    }
    rx_check_object_limits(walk, place);
    if (!in->rules->only_refuses) {
        review_treatments(walk, place, treatments);
    }
    rx_mark_patterns(walk, place->schema, RX_MET);
    for (size_t i = 0; i < place->schema->count; i++) {
        rx_keyword keyword = place->schema->members[i].keyword;
        if (!rx_keywords[keyword].types) {
            continue;
        }
        in->is_at_root = is_at_root;
        bool is_rejected =
            in->rules->only_refuses || is_refused(refusals, rx_schema_key(place->schema, keyword));
        rx_enforcement enforcement =
            is_rejected ? RX_ENFORCED : judge_keyword(walk, place, scratch, keyword, treatments);
        if (enforcement != RX_UNREAD) {
            read_keyword(walk, place, keyword, enforcement);
        }
        if (enforcement <= RX_PARSED) {
            rx_mark_unread_under(walk, place->schema, keyword, place->depth);
        }
    }
    for (size_t i = 0; in->rules->checks_definitions && i < place->schema->count; i++) {
        if (rx_keywords[place->schema->members[i].keyword].kind == RX_KEYWORD_DEFINITIONS) {
            visit_children(walk, place, place->schema->members[i].keyword, true);
        }
    }
    report_contradiction(walk, place);
    rx_arena_rewind(scratch, earlier);
}

/* What is lost of a merged branch is said of its `allOf`. */
static void visit_merged(rx_walk *walk, const rx_place *place) {
    rx_keyword kept = RX_KW_PROPERTIES;
    if (rx_schema_get(place->schema, RX_KW_REF)) {
        kept = RX_KW_REF;
    } else if (place->origin->keyword == RX_KW_ALL_OF &&
               rx_schema_get(place->schema, RX_KW_ANY_OF)) {
        kept = RX_KW_ANY_OF;
    }
    rx_mark_patterns(walk, place->schema, RX_MET);
    for (size_t i = 0; i < place->schema->count; i++) {
        rx_keyword keyword = place->schema->members[i].keyword;
        if (keyword == kept) {
            read_keyword(walk, place, keyword, RX_ENFORCED);
        } else if (rx_keywords[keyword].types) {
            rx_mark_unread_under(walk, place->schema, keyword, place->depth);
        }
    }
}

static void visit(rx_walk *walk, const rx_place *place) {
    const rx_keyword_rules *rules = walk->inspection.rules;
    const rx_value *value = place->schema->value;
    uint32_t role = (rules->max_reference_depth ? place->references << 4 : 0) |
                    place->is_merged << 3 | place->is_required << 2 | place->is_key << 1 |
                    place->only_parsed;
    if (rx_value_is(value, RX_VALUE_UNKNOWN) ||
        !rx_marks_set(&walk->visits, value, RX_WALKED + role)) {
        return;
    }
    if (place->depth > RX_MAX_SCHEMA_DEPTH) {
        rx_note_reference(walk, place->caller, "may or may not enforce this",
                          "rxcompat follows references no deeper", RX_SEVERITY_WARNING);
    } else if (rx_value_is(value, RX_VALUE_MAP)) {
        (place->is_merged ? visit_merged : visit_object)(walk, place);
    } else if (!rx_value_is(value, RX_VALUE_BOOLEAN)) {
        /* In "dependencies", a list of names takes the place of a schema. */
        if (place->origin->keyword != RX_KW_DEPENDENCIES && !rules->only_refuses) {
            rx_note_refusal(walk, place, NULL, "a schema must be an object");
        }
    } else if (rules->boolean_schemas == RX_BOOLEANS_REJECTED) {
        rx_note_refusal(walk, place, NULL, "true and false are not taken for schemas");
    } else if (!rx_value_is_true(value)) {
        refuse(walk, place,
               (rx_refusal){.reason = "no value meets this schema", .is_unsatisfiable = true});
    }
}

static rx_keyword_support support_on(rx_arena *arena, const rx_schema_query *query,
                                     const rx_dialect *target, bool source_took_it) {
    rx_arena passing = {0};
    rx_arena lasting = {0};
    rx_walk walk = {.inspection = rx_open_inspection(&passing, &lasting, query, target),
                    .arena = arena,
                    .lasting = &lasting,
                    .support = {.is_accepted = true, .ignored.arena = arena},
                    .visits.arena = &lasting,
                    .reported.arena = &lasting};
    rx_origin origin = {.group = {.value = query->schema, .pointer = {"", 0}}};
    rx_place root = {.schema = walk.inspection.schema, .origin = &origin, .is_required = true};
    rx_arena earlier = {0};
    rx_schema_query shared = *query;
    shared.index = walk.inspection.graph;
    rx_inspection before =
        rx_open_inspection(&earlier, &lasting, &shared, source_took_it ? query->source : target);
    walk.before = source_took_it && query->source->keywords ? &before : NULL;
    if (target->keywords) {
        const char *failed_lookup = rx_look_up_references(&walk);
        visit(&walk, &root);
        rx_check_sums(&walk, &root);
        if (failed_lookup && !walk.support.is_refused_at_once) {
            rx_note_refusal(&walk, &root, NULL, failed_lookup);
        }
        /* An allOf that is too large says more than that the whole is. */
        rx_refusal refusal = rx_refusal_for_size(&walk.inspection);
        if (!refusal.reason && walk.support.is_accepted) {
            refusal = rx_refusal_for_grammar_size(&walk.inspection);
        }
        if (refusal.reason && !(refusal.is_undecided && walk.is_undecided)) {
            refuse(&walk, &root, refusal);
        }
        rx_drop_double_entries(&walk);
    }
    rx_close_inspection(&before);
    rx_arena_free(&earlier);
    rx_close_inspection(&walk.inspection);
    rx_arena_free(&passing);
    rx_arena_free(&walk.pattern_arena);
    rx_arena_free(&lasting);
    return walk.support;
}

static const rx_value *subject_of(const rx_keyword_result *result) {
    return result->key ? result->key : result->schema;
}

/* A move changes nothing where the old backend had the same fault. A refusal still fails every
 * request, and so stays an error. */
static void demote_shared_faults(rx_arena *arena, rx_keyword_support *support,
                                 const rx_keyword_support *before) {
    rx_arena scratch = {0};
    rx_marks faults = {.arena = &scratch};
    for (size_t i = 0; i < before->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&before->keywords, i);
        if (result.finding.severity > RX_SEVERITY_NOTE) {
            rx_marks_set(&faults, subject_of(&result), rx_result_flag(&result));
        }
    }
    for (size_t i = 0; i < support->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support->keywords, i);
        bool is_shared = rx_marks_test(&faults, subject_of(&result), rx_result_flag(&result)) ||
                         (!before->is_accepted && !support->is_accepted);
        if (result.finding.rule && result.status != RX_STATUS_REJECTED && is_shared) {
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
    if (!own.source || !own.source->info.is_backend) {
        return support_on(arena, &own, target, false);
    }
    rx_arena scratch = {0};
    rx_schema_query earlier = own;
    earlier.lists_only_findings = true;
    earlier.patterns_compile = false;
    rx_keyword_support before = support_on(&scratch, &earlier, own.source, false);
    rx_keyword_support support = support_on(arena, &own, target, before.is_accepted);
    demote_shared_faults(arena, &support, &before);
    rx_arena_free(&scratch);
    return support;
}
