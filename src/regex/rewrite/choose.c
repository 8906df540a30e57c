/* Chooses between the fix that keeps the most texts and the one that people would rather read. */
#include "base/memory.h"
#include "regex/rewrite/draft.h"
#include "regex/rewrite/fix.h"
#include "regex/rewrite/proof.h"

/* Bytes that a fix may add and still be read. */
enum { READABLE_GROWTH = 60 };

typedef struct {
    rx_arena *arena;
    rx_fix_request request; /* which the draft points to */
    const rx_pattern_reading *reading;
    rx_draft draft;
} choice;

/* Many letters can make a count too large for a target. */
static rx_fix try_manner(choice *c, bool shortens) {
    rx_set_manner(&c->draft, (rx_manner){.shortens = shortens, .keeps_letters = true});
    rx_fix fix = rx_try_edits(c->arena, &c->draft);
    if (fix.kind == RX_FIX_NONE && c->draft.has_letters) {
        rx_set_manner(&c->draft, (rx_manner){.shortens = shortens});
        fix = rx_try_edits(c->arena, &c->draft);
    }
    return fix;
}

static rx_fix try_short(choice *c, bool anchors) {
    const rx_fix_request given = c->request;
    c->request.anchors |= anchors;
    c->request.examples = (rx_examples){0};
    for (size_t i = 0; i < given.examples.count; i++) {
        RX_PUSH(c->draft.arena, c->request.examples, given.examples.items[i]);
    }
    for (size_t i = 0; i < given.shown.count; i++) {
        RX_PUSH(c->draft.arena, c->request.examples, given.shown.items[i]);
    }
    rx_fix fix = try_manner(c, true);
    fix.only_anchors &= given.anchors;
    c->request = given;
    return fix;
}

static bool is_cut(const rx_node *node, const void *draft) {
    const rx_draft *d = draft;
    return node->kind == RX_NODE_SET &&
           !rx_set_includes(d->allowed, rx_set_intersection(d->arena, node->set, rx_set_scalars));
}

/* Whether the pattern takes a character that some target cannot, so that no fix will preserve. This
 * saves a proof. */
static bool must_narrow(const choice *c, bool has_open_ends) {
    const rx_node *root = c->reading->root;
    return !rx_set_equal(c->draft.allowed, rx_set_scalars) &&
           !rx_node_find(root, rx_node_is_lookaround) &&
           (has_open_ends || rx_node_find_with(root, is_cut, &c->draft));
}

static rx_fix choose(choice *c) {
    const rx_pattern_reading *reading = c->reading;
    if (c->request.prefers_exact || c->request.must_be_exact) {
        return try_manner(c, false);
    }
    bool anchors =
        !c->request.anchors && reading->semantics.search && rx_describes_whole(reading->root);
    bool may_fold = c->request.schema && c->request.targets_mishandle_lengths;
    if (!may_fold && must_narrow(c, anchors)) {
        rx_fix brief = try_short(c, anchors);
        return brief.kind != RX_FIX_NONE ? brief : try_manner(c, false);
    }
    rx_fix exact = try_manner(c, false);
    if (exact.kind == RX_FIX_NONE) {
        rx_fix brief = exact.obstacle && anchors ? try_short(c, true) : exact;
        return brief.kind != RX_FIX_NONE ? brief : exact;
    }
    bool is_as_asked = exact.kind == RX_FIX_PRESERVES || exact.only_anchors;
    if (is_as_asked && exact.pattern.length <= c->request.query.pattern.length + READABLE_GROWTH) {
        return exact;
    }
    /* Where the targets search as the source does, open ends cost nothing. */
    rx_fix brief = try_short(c, anchors && exact.pads);
    size_t most = is_as_asked ? exact.pattern.length * 2 / 3 : SIZE_MAX;
    return brief.kind != RX_FIX_NONE && brief.pattern.length <= most ? brief : exact;
}

static rx_fix find(rx_arena *arena, rx_pool *pool, const rx_fix_request *request,
                   const rx_model *source) {
    choice c = {.arena = arena, .request = *request, .reading = &source->reading};
    c.request.anchors &= !request->must_be_exact && !rx_describes_part(source->reading.root);
    rx_draft_open(&c.draft, pool, &c.request, source);
    return choose(&c);
}

/* An author who gives a look-around to an engine without them means what it does elsewhere. That
 * engine must read the new pattern rightly too, so it becomes one more target. */
static rx_model read_by_stand_in(rx_pool *pool, rx_fix_request *request, rx_model refusal) {
    rx_query *query = &request->query;
    rx_model model = rx_model_of(pool, request->stand_in, query->context, query->pattern);
    if (model.status != RX_MODEL_ENFORCED ||
        !rx_node_find(model.reading.root, rx_node_is_lookaround)) {
        return refusal;
    }
    const rx_dialect **targets =
        RX_NEW_ARRAY(&pool->arena, const rx_dialect *, request->target_count + 1);
    for (size_t i = 0; i < request->target_count; i++) {
        targets[i] = request->targets[i];
    }
    targets[request->target_count++] = query->source;
    request->targets = targets;
    query->source = request->stand_in;
    return model;
}

rx_fix rx_find_fix(rx_arena *arena, const rx_fix_request *request) {
    rx_fix_request own = *request;
    /* What an old backend made of the pattern is not worth keeping; what its author meant is. */
    const rx_dialect *author =
        rx_dialect_handlings(own.query.source, own.query.context)->items[0].author;
    own.query.source = author ? author : own.query.source;
    if (own.flags) {
        own.query.pattern = rx_expand_flags(arena, &own.query, own.flags);
        if (!own.query.pattern.data) {
            return (rx_fix){.obstacle = RX_LOST_FLAGS_OBSTACLE};
        }
    }
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model source = rx_model_of(&pool, own.query.source, own.query.context, own.query.pattern);
    if (source.status == RX_MODEL_REFUSED && own.stand_in) {
        source = read_by_stand_in(&pool, &own, source);
    }
    rx_fix fix = {.kind = RX_FIX_NONE};
    if (source.status != RX_MODEL_REFUSED) {
        fix.obstacle = rx_find_obstacle(arena, &pool, &own, &source);
        fix = fix.obstacle ? fix : find(arena, &pool, &own, &source);
    }
    if (fix.kind != RX_FIX_NONE && own.query.source != request->query.source) {
        fix.summary =
            rx_format(arena, "read it as %s, %s", own.query.source->info.title, fix.summary);
    }
    if (fix.kind != RX_FIX_NONE && own.flags) {
        fix.summary = rx_format(arena, "write the flags into the pattern%s%s",
                                *fix.summary ? ", " : "", fix.summary);
    }
    rx_pool_free(&pool);
    return fix;
}

const char *rx_fix_kind_name(rx_fix_kind kind) {
    static const char *const names[] = {
        [RX_FIX_NONE] = NULL, [RX_FIX_PRESERVES] = "preserves", [RX_FIX_NARROWS] = "narrows"};
    return names[kind];
}
