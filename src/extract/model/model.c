#include "extract/model/model.h"

#include <stdlib.h>

#include "base/limits.h"
#include "document/builder.h"
#include "document/code_value.h"
#include "extract/collect.h"
#include "extract/comments.h"
#include "extract/model/uses.h"
#include "extract/schema.h"

typedef struct {
    rx_drafted_model drafted;
    const rx_value *schema;
    rx_model_schema *facts;
    size_t number;
    bool may_have_patterns;
} proposal;

typedef struct rx_proposals {
    RX_VECTOR(proposal) all;
    size_t added, value_count;
    bool is_sorted, has_uses;
    rx_text_map uses;        /* in the file; see rx_find_model_uses */
    rx_text_map other_files; /* whose comments the input has */
} proposals;

typedef struct {
    rx_reading *reading;
    rx_arena *scratch;
    RX_VECTOR(rx_value_origin) origins;
    rx_value_builder builder;
    rx_code_place unknown;
    bool is_past_limit, gains_members, may_have_patterns;
} copying;

static void take_comments(rx_reading *reading, const rx_code_file *code) {
    if (code->comment_count && code->file != reading->file &&
        rx_text_map_put(reading->arena, &reading->proposals->other_files, rx_text_of(code->path),
                        NULL)) {
        for (size_t i = 0; i < code->comment_count; i++) {
            rx_add_comment_of(reading, code->file, code->comments[i]);
        }
    }
}

/* Returns the offset that stands for it. */
static size_t add_origin(copying *c, const rx_draft *draft) {
    const rx_source_file *file = draft->place.in->file;
    if (!c->origins.count || c->origins.items[c->origins.count - 1].file != file) {
        take_comments(c->reading, draft->place.in);
    }
    if (!c->unknown.in && (draft->kind == RX_VALUE_UNKNOWN || draft->gains_members)) {
        c->unknown = draft->place;
    }
    c->gains_members |= draft->gains_members;
    RX_PUSH(c->scratch, c->origins,
            (rx_value_origin){file, draft->place.span, draft->written, draft->reading});
    return (c->origins.count - 1) * RX_ORIGIN_SPACING;
}

static rx_value value_of(copying *c, const rx_draft *draft, size_t depth) {
    size_t offset = add_origin(c, draft);
    c->is_past_limit |= depth >= RX_MAX_DOCUMENT_DEPTH || c->origins.count > RX_MAX_MODEL_VALUES;
    if (draft->kind != RX_VALUE_LIST && draft->kind != RX_VALUE_MAP) {
        return rx_scalar(draft->kind, RX_STYLE_VERBATIM, offset, draft->text);
    }
    rx_collection children = rx_collection_open(&c->builder, draft->kind, offset);
    for (size_t i = 0; !c->is_past_limit && i < draft->members.count; i++) {
        rx_draft_member member = draft->members.items[i];
        if (member.key) {
            c->may_have_patterns |= rx_text_is(member.key->text, "pattern") ||
                                    rx_text_is(member.key->text, "patternProperties");
            rx_collection_add(&c->builder, &children, value_of(c, member.key, depth));
        }
        rx_collection_add(&c->builder, &children, value_of(c, member.value, depth + 1));
    }
    rx_value made = rx_collection_close(&c->builder, &children);
    if (draft->gains_members) {
        made.style = RX_STYLE_GAINS_MEMBERS;
    }
    return made;
}

bool rx_has_too_many_model_values(const rx_reading *reading) {
    return reading->proposals && reading->proposals->value_count > RX_MAX_FILE_MODEL_VALUES;
}

static void note_patterns(rx_reading *reading, const copying *c) {
    for (size_t i = 0; i < c->origins.count; i++) {
        const rx_value_origin *origin = &c->origins.items[i];
        if (origin->written && origin->file == reading->file) {
            rx_note_part_of_model(reading, origin->written);
        }
    }
}

static rx_model_uses uses_of(rx_reading *reading, rx_text name) {
    proposals *all = reading->proposals;
    if (!all->has_uses) {
        all->has_uses = true;
        rx_find_model_uses(&reading->input->arena, &all->uses, reading->code->text);
    }
    return rx_uses_among(&all->uses, name) | rx_uses_in_project(reading->code->base, name);
}

rx_model_schema *rx_propose_model(rx_reading *reading, rx_drafted_model model) {
    rx_arena *arena = &reading->input->arena;
    rx_arena scratch = {0};
    proposals *all = reading->proposals =
        reading->proposals ? reading->proposals : RX_NEW(arena, proposals);
    rx_model_uses uses = model.uses || model.is_tool ? model.uses : uses_of(reading, model.name);
    copying c = {.reading = reading, .scratch = &scratch, .builder.arena = arena};
    c.is_past_limit = rx_has_too_many_model_values(reading);
    rx_value made = value_of(&c, model.schema, 0);
    const rx_value *schema = rx_arena_copy(arena, &made, 1, sizeof made);
    rx_builder_finish(&c.builder);
    all->value_count += c.origins.count;
    if (c.is_past_limit || !rx_value_is(schema, RX_VALUE_MAP)) {
        schema = rx_made_scalar(arena, RX_VALUE_UNKNOWN, model.name, 0);
        c.origins.count = 1;
        c.unknown = c.unknown.in && !c.is_past_limit ? c.unknown
                                                     : (rx_code_place){reading->code, model.span};
    }
    c.origins.items[0] = (rx_value_origin){.file = reading->file, .span = model.span};
    c.unknown = c.unknown.in ? c.unknown : model.doubt;
    note_patterns(reading, &c);
    rx_model_schema *facts = RX_NEW(arena, rx_model_schema);
    *facts = (rx_model_schema){
        .origins = rx_arena_copy(arena, c.origins.items, c.origins.count, sizeof(rx_value_origin)),
        .origin_count = c.origins.count,
        .extent = model.extent,
        .unknown = {.file = c.unknown.in ? c.unknown.in->file : NULL, .span = c.unknown.span},
        .is_past_limit = c.is_past_limit,
        .is_python = reading->notation == RX_NOTATION_PYTHON,
        .uses = uses,
        .has_unseen_code = c.gains_members || model.doubt.in};
    size_t number = all->all.count;
    RX_PUSH(arena, all->all, (proposal){model, schema, facts, number, c.may_have_patterns});
    all->is_sorted = false;
    rx_arena_free(&scratch);
    return facts;
}

static void add_model(rx_reading *reading, const proposal *p) {
    const rx_drafted_model *model = &p->drafted;
    rx_reading outer = *reading;
    reading->model = p->facts;
    reading->field = (rx_request_field){.is_of_tool = model->is_tool};
    reading->name = model->is_tool ? model->name : (rx_text){0};
    reading->declared = (rx_subject){model->is_tool ? "tool" : "model", model->name};
    rx_entry owner = {
        .id = rx_text_of(""),
        .source = rx_reading_dialect(reading, rx_text_of(model->source), model->span.start)};
    if (rx_value_is(p->schema, RX_VALUE_MAP)) {
        (p->may_have_patterns ? rx_read_schema
                              : rx_read_schema_without_patterns)(reading, p->schema, &owner);
    } else {
        rx_add_constraint(reading,
                          (rx_constraint){.kind = RX_CONSTRAINT_SCHEMA, .value = p->schema});
    }
    reading->model = NULL;
    reading->field = outer.field;
    reading->name = outer.name;
    reading->declared = outer.declared;
}

static int by_start(const void *first, const void *second) {
    const proposal *a = first;
    const proposal *b = second;
    return a->drafted.span.start != b->drafted.span.start
               ? (a->drafted.span.start > b->drafted.span.start ? 1 : -1)
               : (a->number > b->number) - (a->number < b->number);
}

void rx_add_models_up_to(rx_reading *reading, size_t offset) {
    proposals *all = reading->second_pass ? NULL : reading->proposals;
    if (all && !all->is_sorted) {
        qsort(all->all.items + all->added, all->all.count - all->added, sizeof(proposal), by_start);
        all->is_sorted = true;
    }
    while (all && all->added < all->all.count &&
           all->all.items[all->added].drafted.span.start <= offset) {
        add_model(reading, &all->all.items[all->added++]);
    }
}
