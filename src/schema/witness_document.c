/* First finds a valid document with a place for the subschema, and then puts the witness there. */
#include "schema/witness_document.h"

#include "base/memory.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "schema/search.h"

enum {
    /* Past the first witnesses, each brings only so many steps, so that time stays linear. */
    STEPS_AT_START = 20 * RX_MAX_DOCUMENT_STEPS,
    STEPS_PER_WITNESS = 100,
    /* Schemas that are reached through references into a document that other schemas share. */
    MOST_BORROWED = 2000,
    MOST_KEPT_BYTES = 1024 * 1024,
    FIRST_BUCKETS = 32,
};

/* How a schema is first reached from that of the query. */
typedef struct arrival {
    const rx_schema *schema;
    const struct arrival *from;
    struct arrival *next;            /* in the order of discovery */
    const struct arrival *neighbour; /* in its bucket */
    uint32_t index;
    uint8_t keyword;
    bool is_borrowed;
} arrival;

typedef struct rx_document_state {
    rx_arena arena;
    rx_schema_graph *graph;
    const arrival **buckets; /* by offset, on the heap */
    size_t count, bucket_count;
    arrival *first, *unvisited, *last;
    size_t borrowed;
    uint64_t steps;
    const rx_dialect *source; /* of `solver`; NULL while that is closed */
    rx_solver solver;
    /* The targets mostly have witnesses for the same subschema, one after another. */
    const arrival *latest;
    rx_solution frame;
} state;

static const arrival **bucket_of(const state *st, const rx_value *value) {
    return &st->buckets[rx_hash_finish(rx_hash_add(0, rx_value_offset(value))) &
                        (st->bucket_count - 1)];
}

static const arrival *arrival_at(const state *st, const rx_value *value) {
    const arrival *found = st->count ? *bucket_of(st, value) : NULL;
    while (found && rx_value_offset(found->schema->value) != rx_value_offset(value)) {
        found = found->neighbour;
    }
    return found;
}

static void put_in_bucket(state *st, arrival *at) {
    const arrival **bucket = bucket_of(st, at->schema->value);
    at->neighbour = *bucket;
    *bucket = at;
}

static void arrive(state *st, arrival added) {
    if (!added.schema || arrival_at(st, added.schema->value)) {
        return;
    }
    if (st->count++ == 2 * st->bucket_count) {
        rx_free((void *)st->buckets);
        st->bucket_count = st->bucket_count ? 2 * st->bucket_count : FIRST_BUCKETS;
        st->buckets = (const arrival **)rx_calloc(st->bucket_count, sizeof(const arrival *));
        for (arrival *at = st->first; at; at = at->next) {
            put_in_bucket(st, at);
        }
    }
    arrival *kept = rx_arena_copy(&st->arena, &added, 1, sizeof added);
    put_in_bucket(st, kept);
    *(st->last ? &st->last->next : &st->first) = kept;
    st->last = kept;
    st->unvisited = st->unvisited ? st->unvisited : kept;
    st->borrowed += added.is_borrowed;
}

/* Under `not` and `if` a value is not at fault for failing, so the way never leads there. */
static void visit(state *st, const arrival *at, bool shares_root) {
    const rx_schema *schema = at->schema;
    for (size_t k = 0; k < schema->count; k++) {
        rx_keyword keyword = schema->members[k].keyword;
        arrival next = {.from = at,
                        .keyword = (uint8_t)keyword,
                        .is_borrowed = at->is_borrowed || (shares_root && keyword == RX_KW_REF)};
        if (!rx_keyword_counts(&st->solver.in, schema, keyword) ||
            (keyword != RX_KW_REF && !rx_holds_schemas(keyword)) ||
            RX_KEYWORD_IS_ANY(keyword, RX_KW_NOT, RX_KW_IF)) {
            continue;
        }
        next.schema =
            keyword == RX_KW_REF ? rx_schema_target(schema) : rx_schema_child(schema, keyword);
        arrive(st, next);
        for (; next.index < rx_schema_count(schema, keyword) &&
               (!next.is_borrowed || st->borrowed < MOST_BORROWED);
             next.index++) {
            next.schema = rx_schema_at(schema, keyword, next.index);
            arrive(st, next);
        }
    }
}

/* Goes on breadth first from where the last call stopped. NULL if nothing leads there. */
static const arrival *find_arrival(state *st, const rx_value *subschema, bool shares_root) {
    while (st->unvisited && !arrival_at(st, subschema)) {
        if (!st->unvisited->is_borrowed || st->borrowed < MOST_BORROWED) {
            visit(st, st->unvisited, shares_root);
        }
        st->unvisited = st->unvisited->next;
    }
    return arrival_at(st, subschema);
}

static state *prepare(rx_document_maker *maker) {
    const rx_schema_query *query = &maker->query;
    state *st = maker->state;
    if (!st) {
        rx_arena arena = {0};
        st = maker->state = RX_NEW(&arena, state);
        st->arena = arena;
        st->graph = query->index ? query->index : rx_index_schemas(&st->arena, query->root);
        st->steps = STEPS_AT_START;
        arrive(st, (arrival){.schema = rx_schema_for(st->graph, query->schema)});
    }
    if (st->source != query->source ||
        rx_arena_size(&st->solver.arena) + rx_arena_size(&st->solver.in.pool.arena) >
            MOST_KEPT_BYTES) {
        rx_close_solver(&st->solver);
        rx_open_solver(&st->solver, st->graph, query->source);
        st->source = query->source;
        st->solver.most_bytes = RX_MAX_DOCUMENT_BYTES;
        st->latest = NULL;
    }
    return st;
}

static rx_solution find_frame(rx_solver *s, const arrival *at) {
    rx_waypoint *route = RX_NEW(&s->arena, rx_waypoint);
    route->schema = at->schema;
    for (; at->from && rx_spend(s, 1); at = at->from) {
        rx_waypoint before = {at->from->schema, route, at->keyword, at->index};
        route = rx_arena_copy(&s->arena, &before, 1, sizeof before);
    }
    return rx_solve(s, (rx_claims){&(rx_claim){.route = route}, 1, 1});
}

static bool describes_names(const arrival *at) {
    while (at->from && rx_is_in_place(at->keyword)) {
        at = at->from;
    }
    return at->keyword == RX_KW_PROPERTY_NAMES;
}

/* As JSON's readers see it: of the members with one name, only the last. */
static void write_as_read(rx_member_index *lookup, rx_buffer *out, const rx_value *value) {
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    if (!rx_value_count(value)) {
        rx_json_value(out, value, SIZE_MAX);
        return;
    }
    rx_buffer_add_byte(out, is_map ? '{' : '[');
    size_t start = out->length;
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_text name = rx_value_name_at(value, i);
        if (is_map && rx_member_named(lookup, value, name) != rx_value_at(value, i)) {
            continue;
        }
        rx_buffer_add_string(out, out->length > start ? "," : "");
        if (is_map) {
            rx_json_text(out, name);
            rx_buffer_add_byte(out, ':');
        }
        write_as_read(lookup, out, rx_value_at(value, i));
    }
    rx_buffer_add_byte(out, is_map ? '}' : ']');
}

/* NULL unless `text` is one value of plain JSON. */
static const rx_value *read_json(rx_arena *arena, rx_text text) {
    rx_documents read =
        memchr(text.data, 0, text.length) ? (rx_documents){0} : rx_read_strict_json(arena, text);
    return read.roots.count == 1 && !read.error ? read.roots.items[0] : NULL;
}

static rx_answer is_valid(rx_solver *s, rx_arena *scratch, const rx_schema *schema, rx_text text) {
    const rx_value *value = rx_spend(s, text.length / 8) ? read_json(scratch, text) : NULL;
    if (value) {
        rx_buffer plain = {0};
        write_as_read(&(rx_member_index){.arena = scratch}, &plain, value);
        value = read_json(scratch, rx_buffer_finish(&plain, scratch));
    }
    return value ? rx_claim_holds(s, rx_claim_of(schema, false), value) : RX_UNSURE;
}

/* `name` is NULL unless the witness is one. */
static rx_witness_document put_in(rx_arena *arena, const rx_solution *frame, rx_text witness,
                                  const rx_value *name) {
    rx_span slot = name ? frame->slot_name : frame->slot;
    rx_buffer text = {0};
    rx_buffer_add(&text, rx_text_slice(frame->text, 0, slot.start));
    rx_buffer_add(&text, witness);
    rx_buffer_add(&text, rx_text_slice(frame->text, slot.end, frame->text.length));
    rx_buffer pointer = {0};
    rx_buffer_add(&pointer, frame->pointer);
    if (name) {
        while (pointer.data[--pointer.length] != '/') {
        }
        rx_add_pointer_step(&pointer, rx_value_text(name));
    }
    return (rx_witness_document){rx_buffer_finish(&text, arena), rx_buffer_finish(&pointer, arena)};
}

static rx_witness_document make(rx_arena *arena, rx_document_maker *maker, const arrival *at,
                                rx_witness witness, bool is_name) {
    state *st = maker->state;
    rx_arena scratch = {0};
    rx_witness_document document = {0};
    const rx_value *value = read_json(&scratch, witness.text);
    is_name |= describes_names(at);
    if (value && st->latest != at) {
        st->latest = at;
        st->frame = at->from ? find_frame(&st->solver, at)
                             : (rx_solution){RX_FOUND, .text = {"", 0}, .pointer = {"", 0}};
    }
    if (value && st->frame.outcome == RX_FOUND &&
        (!is_name || (st->frame.slot_name.end && rx_value_is(value, RX_VALUE_STRING)))) {
        document = put_in(arena, &st->frame, witness.text, is_name ? value : NULL);
        rx_answer answer = is_valid(&st->solver, &scratch,
                                    rx_schema_for(st->graph, maker->query.schema), document.text);
        if (answer != (witness.kind == RX_WITNESS_LOST ? RX_YES : RX_NO)) {
            document = (rx_witness_document){0};
        }
    }
    rx_arena_free(&scratch);
    return document;
}

/* NULL if the witness can have no document. */
static const arrival *place_for(rx_document_maker *maker, const rx_value *subschema,
                                rx_witness witness) {
    const rx_schema_query *query = &maker->query;
    if (!query->schema || !query->source || !subschema || witness.kind == RX_WITNESS_BROKEN_JSON ||
        !witness.text.length || witness.text.length > RX_MAX_DOCUMENT_BYTES) {
        return NULL;
    }
    state *st = prepare(maker);
    st->steps += STEPS_PER_WITNESS;
    return find_arrival(st, subschema, query->root != query->schema);
}

static rx_witness_document make_within_steps(rx_arena *arena, rx_document_maker *maker,
                                             const arrival *at, rx_witness witness, bool is_name) {
    state *st = maker->state;
    st->solver.steps = st->steps < RX_MAX_DOCUMENT_STEPS ? st->steps : RX_MAX_DOCUMENT_STEPS;
    st->steps -= st->solver.steps;
    rx_witness_document document = make(arena, maker, at, witness, is_name);
    st->steps += st->solver.steps;
    return document;
}

rx_witness_document rx_document_for(rx_arena *arena, rx_document_maker *maker,
                                    const rx_value *subschema, rx_witness witness, bool is_name) {
    const arrival *at = place_for(maker, subschema, witness);
    return at ? make_within_steps(arena, maker, at, witness, is_name) : (rx_witness_document){0};
}

/* The fewest bytes for the members that `schema` requires beside `own`. It stops past `most`. */
static size_t bytes_of_required(state *st, const rx_schema *schema, rx_text own, size_t most) {
    const rx_value *names = rx_schema_get(schema, RX_KW_REQUIRED);
    bool counts = rx_value_is(names, RX_VALUE_LIST) &&
                  rx_keyword_counts(&st->solver.in, schema, RX_KW_REQUIRED);
    size_t bytes = 0;
    for (size_t i = 0; counts && i < rx_value_count(names) && i < most && bytes <= most; i++) {
        const rx_value *item = rx_value_at(names, i);
        rx_text name = rx_value_text(item);
        if (!(own.data && rx_text_equal(name, own)) &&
            rx_item_spelled(&st->graph->lookup, names, name) == item) {
            bytes += name.length + strlen("\"\":0,");
        }
    }
    return bytes;
}

/* False if what lies around the slot for `at` is surely longer than `most`, or not two deep. */
static bool may_be_short_and_deep(state *st, const arrival *at, size_t most, bool is_name) {
    size_t bytes = 0;
    size_t depth = 0;
    for (; at->from && bytes <= most; at = at->from) {
        if (rx_is_in_place(at->keyword)) {
            continue;
        }
        const rx_schema *holder = at->from->schema;
        bytes += strlen("[]");
        /* A witness that is a name takes the place of one that is not counted. */
        if (at->keyword == RX_KW_PROPERTIES && (depth || !is_name)) {
            rx_text name = rx_schema_name_at(holder, RX_KW_PROPERTIES, at->index);
            bytes += name.length + strlen("\"\":") + bytes_of_required(st, holder, name, most);
        }
        depth++;
    }
    return bytes <= most && depth > 1;
}

rx_witness_document rx_short_document_for(rx_arena *arena, rx_document_maker *maker,
                                          const rx_value *subschema, rx_witness witness,
                                          bool is_name, size_t most_bytes) {
    const arrival *at = place_for(maker, subschema, witness);
    if (!at || witness.text.length > most_bytes ||
        !may_be_short_and_deep(maker->state, at, most_bytes - witness.text.length, is_name)) {
        return (rx_witness_document){0};
    }
    rx_witness_document document = make_within_steps(arena, maker, at, witness, is_name);
    return document.text.length <= most_bytes ? document : (rx_witness_document){0};
}

void rx_document_maker_free(rx_document_maker *maker) {
    if (maker->state) {
        rx_close_solver(&maker->state->solver);
        rx_free((void *)maker->state->buckets);
        rx_arena arena = maker->state->arena;
        rx_arena_free(&arena);
        maker->state = NULL;
    }
}
