/* What the user is told: each change once, and each check that is left with a document. */
#include "adapt/rules.h"
#include "document/json_writer.h"
#include "schema/witness_document.h"

rx_text rx_keep_words(rx_words *words, rx_text text) {
    const char *kept = rx_text_map_get(&words->known, text);
    if (!kept) {
        kept = rx_text_copy(words->arena, text).data;
        rx_text_map_put(words->arena, &words->known, text, (void *)kept);
    }
    return (rx_text){kept, text.length};
}

static const char *kept(rx_adapter *a, const char *message) {
    return rx_keep_words(&a->words, rx_text_of(message)).data;
}

static bool is_new(rx_adapter *a, const rx_input_part *part, const char *what) {
    uintptr_t key[] = {(uintptr_t)part, (uintptr_t)kept(a, what)};
    return rx_text_map_put(a->arena, &a->told, RX_BYTES_OF(key), NULL);
}

static void add_change(rx_adapter *a, const rx_input_part *part, rx_edit_effect relation,
                       const char *message) {
    if (is_new(a, part, message)) {
        RX_PUSH(a->arena, a->result->changes,
                (rx_change){rx_pointer_to(a->arena, part), relation, kept(a, message)});
    }
}

static const rx_input_parts *parts_of(const rx_adapter *a, const rx_tree *subject) {
    return subject->parts ? subject->parts : a->schema->parts;
}

void rx_record(rx_adapter *a, const rx_tree *subject, rx_edit_effect relation, const char *format,
               ...) {
    va_list arguments;
    va_start(arguments, format);
    rx_arena scratch = {0};
    add_change(a, parts_of(a, subject)->part, relation, rx_vformat(&scratch, format, arguments));
    rx_arena_free(&scratch);
    va_end(arguments);
}

static void add_dropped(rx_adapter *a, const rx_input_part *part, const char *reason,
                        bool is_removed) {
    if (is_new(a, part, "")) {
        RX_PUSH(a->arena, a->dropped,
                (rx_dropped){part, a->schema->parts->part, a->root->parts->part,
                             a->inspection ? a->inspection->query->source : NULL, kept(a, reason),
                             is_removed, false});
    }
}

void rx_record_check(rx_adapter *a, const rx_tree *subject, rx_edit_effect relation,
                     const char *change, const char *reason) {
    bool is_conversion = relation == RX_EDIT_CHANGES;
    for (const rx_input_parts *at = parts_of(a, subject); at; at = at->next) {
        add_change(a, at->part, relation, change ? change : "dropped");
        if (!is_conversion) {
            add_dropped(a, at->part, reason, false);
            continue;
        }
        /* No document shows such a check, so it gets no source. */
        if (is_new(a, at->part, reason)) {
            RX_PUSH(a->arena, a->dropped, (rx_dropped){.keyword = at->part, .reason = reason});
        }
        break;
    }
}

static bool is_within(const rx_input_part *part, const rx_input_parts *wholes) {
    for (; wholes; wholes = wholes->next) {
        for (const rx_input_part *at = part; at; at = at->parent) {
            if (at == wholes->part) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    rx_adapter *a;
    const char *reason;
    const rx_input_parts *told; /* which cover all that the input has within them */
} loss;

static void add_lost_parts(loss *l, const rx_input_parts *parts) {
    for (; parts; parts = parts->next) {
        if (!is_within(parts->part, l->told)) {
            add_change(l->a, parts->part, RX_EDIT_WIDENS, "dropped");
            add_dropped(l->a, parts->part, l->reason, true);
            l->told = rx_arena_copy(l->a->arena, &(rx_input_parts){parts->part, l->told}, 1,
                                    sizeof *parts);
        }
    }
}

/* A rule may have moved keywords there from elsewhere. */
static void add_lost_keywords(void *context, rx_tree *schema) {
    loss *l = context;
    if (schema->is_folded && is_within(schema->members.folded, l->told)) {
        return;
    }
    if (rx_tree_is_false(schema)) {
        add_lost_parts(l, schema->parts);
    }
    for (size_t i = 0; schema->kind == RX_VALUE_MAP && i < schema->members.count; i++) {
        if (rx_constraint_named(l->a, rx_tree_members(schema)[i].key)) {
            add_lost_parts(l, rx_tree_at(schema, i)->parts);
            rx_visit_keyword(rx_tree_members(schema)[i], add_lost_keywords, l);
        }
    }
}

void rx_record_drop(rx_adapter *a, const char *key, rx_tree *subject, const char *reason) {
    loss l = {a, reason, NULL};
    add_lost_parts(&l, parts_of(a, subject));
    rx_visit_keyword((rx_tree_member){rx_text_of(key), subject}, add_lost_keywords, &l);
}

const char *rx_why_left_alone(const rx_adapter *a, const rx_tree *subject) {
    rx_arena scratch = {0};
    const char *reason = NULL;
    const rx_text_map *given = &a->options->left_alone;
    const rx_text_map *learnt = &a->lessons->left_alone;
    bool has_any = learnt->count || given->count;
    for (const rx_input_parts *at = subject->parts; at && !reason && has_any; at = at->next) {
        rx_text pointer = rx_pointer_to(&scratch, at->part);
        reason = rx_text_map_get(given, pointer) ? "" : rx_text_map_get(learnt, pointer);
    }
    rx_arena_free(&scratch);
    return reason;
}

void rx_record_left(rx_adapter *a, const rx_tree *subject, const rx_schema_fault *fault) {
    if (a->options->keeps_constraints) {
        return;
    }
    const rx_input_part *part = parts_of(a, subject)->part;
    const char *message = fault->if_left ? fault->if_left : fault->message;
    if (fault->service) {
        a->result->is_refused = true;
        const char *reason = rx_format(a->arena, "no rewrite mends this: %s", message);
        if (is_new(a, part, reason)) {
            RX_PUSH(a->arena, a->dropped, (rx_dropped){.keyword = part, .reason = reason});
        }
    } else if (!fault->only_loses) {
        size_t known = a->dropped.count;
        add_dropped(a, part, message, false);
        if (a->dropped.count > known) {
            a->dropped.items[known].is_not_strict = fault->is_not_strict;
        }
    } else if (is_new(a, part, fault->message)) {
        RX_PUSH(
            a->arena, a->result->notes,
            (rx_change){rx_pointer_to(a->arena, part), RX_EDIT_PRESERVES, kept(a, fault->message)});
    }
}

/* The best value fails nothing but the keyword. */
static void find_witness(rx_adapter *a, rx_document_maker *maker, rx_inspection *in,
                         const rx_schema *schema, rx_keyword keyword, rx_unenforced *check) {
    rx_treatment all = {.types = RX_TYPE_ANY};
    rx_values tried = rx_instances_for(rx_inspection_begin(in, 0), schema, &all);
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; fewest && i < tried.count; i++) {
        if (rx_meets_keyword(rx_inspection_begin(in, 0), schema, keyword, tried.items[i]) !=
            RX_NO) {
            continue;
        }
        /* With anyOf in its place, only a value of two branches gets through. */
        bool meets_branch = keyword != RX_KW_ONE_OF;
        for (size_t j = 0; !meets_branch && j < rx_schema_count(schema, keyword); j++) {
            meets_branch =
                rx_is_valid(in, rx_schema_at(schema, keyword, j), tried.items[i]) == RX_YES;
        }
        if (!meets_branch) {
            continue;
        }
        size_t others = 0;
        for (size_t j = 0; j < schema->count; j++) {
            rx_keyword other = schema->members[j].keyword;
            others += other != keyword && rx_keyword_counts(in, schema, other) &&
                      rx_meets_keyword(in, schema, other, tried.items[i]) == RX_NO;
        }
        const char *json = others < fewest ? rx_instance_text(in, tried.items[i]) : NULL;
        rx_witness_document document =
            json ? rx_document_for(a->arena, maker, schema->value,
                                   (rx_witness){RX_WITNESS_GAINED, rx_text_of(json)}, false)
                 : (rx_witness_document){0};
        if (document.text.data) {
            check->witness = document.text;
            check->witness_pointer = document.pointer;
            fewest = others;
        }
    }
}

/* `maker` is that of the check before. In a large input it is used again, as it walks the schema.
 */
static rx_unenforced check_for(rx_adapter *a, rx_document_maker *maker, const rx_dropped *dropped) {
    const rx_input_part *part = dropped->keyword;
    rx_keyword keyword = part->key.data ? rx_keyword_named(part->key) : RX_KW_NONE;
    rx_unenforced check = {.pointer = rx_pointer_to(a->arena, part),
                           .keyword = part->key.data ? part->key : rx_text_of(""),
                           .reason = dropped->reason,
                           .is_not_strict = dropped->is_not_strict};
    if (!dropped->source || !rx_keywords[keyword].types || part == dropped->schema ||
        a->result->unenforced.count >= RX_MAX_ADAPT_WITNESSES) {
        return check;
    }
    rx_arena scratch = {0};
    rx_schema_query query = {
        .schema = dropped->schema->value, .root = dropped->root->value, .source = dropped->source};
    if (a->input_values <= RX_MAX_AFRESH_VALUES || maker->query.schema != query.schema ||
        maker->query.source != query.source) {
        rx_document_maker_free(maker);
        *maker = (rx_document_maker){.query = query};
    }
    rx_inspection in = rx_open_inspection(&scratch, &scratch, &query, dropped->source);
    find_witness(a, maker, &in, rx_schema_for(in.graph, part->parent->value), keyword, &check);
    rx_close_inspection(&in);
    rx_arena_free(&scratch);
    return check;
}

/* What became of a keyword before it was dropped is of no interest, unless it narrowed. */
static void remove_steps_to_drops(rx_adaptation *result) {
    rx_arena scratch = {0};
    rx_text_map dropped = {0};
    for (size_t i = 0; i < result->changes.count; i++) {
        if (result->changes.items[i].relation == RX_EDIT_WIDENS) {
            rx_text_map_put(&scratch, &dropped, result->changes.items[i].pointer, result);
        }
    }
    size_t count = 0;
    size_t *moved = RX_NEW_ARRAY(&scratch, size_t, result->changes.count + 1);
    for (size_t i = 0; i < result->changes.count; i++) {
        rx_change change = result->changes.items[i];
        if (change.relation != RX_EDIT_PRESERVES || !rx_text_map_get(&dropped, change.pointer)) {
            result->changes.items[count++] = change;
        }
        moved[i + 1] = count;
    }
    for (size_t i = 0; i < result->steps.count; i++) {
        rx_adapt_step *step = &result->steps.items[i];
        step->first_change = moved[step->first_change];
        step->end_change = moved[step->end_change];
    }
    result->changes.count = count;
    rx_arena_free(&scratch);
}

void rx_finish_records(rx_adapter *a) {
    rx_adaptation *result = a->result;
    result->has_hosted_target = rx_count_hosted_targets(a) > 0;
    remove_steps_to_drops(result);
    bool narrows = false;
    bool widens = false;
    for (size_t i = 0; i < result->changes.count; i++) {
        rx_edit_effect relation = result->changes.items[i].relation;
        narrows |= relation == RX_EDIT_NARROWS || relation == RX_EDIT_CHANGES;
        widens |= relation == RX_EDIT_WIDENS || relation == RX_EDIT_CHANGES;
    }
    result->relation = narrows && widens ? RX_EDIT_CHANGES
                       : narrows         ? RX_EDIT_NARROWS
                       : widens          ? RX_EDIT_WIDENS
                                         : RX_EDIT_PRESERVES;
    if (a->options->keeps_constraints) {
        return;
    }
    rx_document_maker maker = {0};
    result->unenforced.items = RX_NEW_ARRAY(a->arena, rx_unenforced, a->dropped.count);
    result->unenforced.capacity = a->dropped.count;
    for (size_t i = 0; i < a->dropped.count; i++) {
        rx_unenforced check = check_for(a, &maker, &a->dropped.items[i]);
        RX_PUSH(a->arena, result->unenforced, check);
    }
    rx_document_maker_free(&maker);
}
