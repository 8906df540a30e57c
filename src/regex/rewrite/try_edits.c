/* Tries ever larger sets of edits until the proof holds, and then takes back each that the proof
 * can do without. */
#include "base/limits.h"
#include "base/memory.h"
#include "regex/analysis/lengths.h"
#include "regex/rewrite/draft.h"
#include "regex/rewrite/fix.h"
#include "regex/rewrite/proof.h"
#include "regex/syntax/print.h"

/* In the order in which they are taken back. */
enum {
    BRACKET_OPERANDS = 1 << 0,
    SEAL_REPEATS = 1 << 1,
    REORDER = 1 << 2,
    DROP_LAZINESS = 1 << 3,
    DROP_FLAGS = 1 << 4,
    OPEN_EDGES = 1 << 5,
    LOCAL_EDITS = (1 << 6) - 1,

    /* A match that must reach $ cannot end early, whatever the order of its branches. */
    END_ANCHOR = 1 << 6,
    PEEL_REPEATS = 1 << 7,
    REBUILD = 1 << 8,
};

static const unsigned edit_sets[] = {
    LOCAL_EDITS,           LOCAL_EDITS | END_ANCHOR,           LOCAL_EDITS | PEEL_REPEATS,
    LOCAL_EDITS | REBUILD, LOCAL_EDITS | REBUILD | END_ANCHOR, LOCAL_EDITS | REBUILD | PEEL_REPEATS,
};

typedef struct {
    rx_text pattern; /* NULL data if the edits gave none */
    const char *summary;
    bool pads;
    rx_proof proof;
} candidate;

typedef struct {
    rx_draft *draft;
    const rx_width *lengths; /* to fold in; may be NULL */
    rx_goal goal;
    RX_VECTOR(candidate) tried;
    rx_failures failures;
    bool may_anchor;
    struct {
        bool known, too_large;
        const rx_node *tree;
    } rebuilt;
} search;

static const rx_node *rebuild(search *s, const rx_node *tree) {
    rx_draft *draft = s->draft;
    if (!s->rebuilt.known) {
        s->rebuilt.tree = rx_rebuild(draft, tree);
        s->rebuilt.too_large = draft->too_large;
        s->rebuilt.known = true;
    }
    draft->too_large = s->rebuilt.too_large;
    rx_note_change(draft, tree && rx_node_find(tree, rx_node_is_lookaround)
                              ? "remove the look-arounds"
                              : "rebuild the pattern");
    return s->rebuilt.tree;
}

/* The edits that decide which texts are matched. */
static const rx_node *reshape(search *s, unsigned edits) {
    rx_draft *draft = s->draft;
    const rx_node *tree = draft->source->reading.root;
    tree = draft->source->reading.utf16 ? rx_map_all(draft, tree, rx_join_code_units) : tree;
    tree = edits & DROP_FLAGS ? rx_map_all(draft, tree, rx_drop_flags) : tree;
    tree = draft->manner.shortens ? rx_map_tree(draft, tree, rx_escape_dots) : tree;
    tree = edits & OPEN_EDGES ? rx_open_edges(draft, tree) : tree;
    tree = rx_map_tree(draft, tree, rx_keep_allowed);
    tree = draft->pads ? rx_open_counts(draft, tree) : tree;
    tree = edits & REBUILD ? rebuild(s, tree) : tree;
    if (s->lengths) {
        rx_note_change(draft, "fold the lengths in");
        tree = rx_fit_lengths(draft, tree, *s->lengths);
    }
    return tree;
}

/* Those that only keep an engine from going wrong. */
static const rx_node *work_around_faults(rx_draft *draft, const rx_node *tree, unsigned edits) {
    if (draft->leftmost_first || draft->translates) {
        tree = edits & DROP_LAZINESS ? rx_map_tree(draft, tree, rx_drop_laziness) : tree;
    }
    if (draft->leftmost_first) {
        tree = edits & REORDER ? rx_map_tree(draft, tree, rx_put_longer_first) : tree;
    }
    if (draft->in_place) {
        tree = edits & PEEL_REPEATS ? rx_map_tree(draft, tree, rx_peel_large_repeat) : tree;
        tree = edits & SEAL_REPEATS ? rx_map_tree(draft, tree, rx_seal_repeat) : tree;
    }
    if (draft->searches && edits & OPEN_EDGES) {
        return rx_add_anchor(draft, rx_add_anchor(draft, tree, RX_FRONT), RX_BACK);
    }
    if (draft->leftmost_first && edits & END_ANCHOR) {
        rx_note_change(draft, "end with $, so that no match ends early");
        return rx_force_end(draft, tree);
    }
    return tree;
}

static const char *summarise(const rx_draft *draft) {
    rx_buffer summary = {0};
    for (size_t i = 0; i < draft->changes.count; i++) {
        rx_buffer_format(&summary, "%s%s", i ? ", " : "", draft->changes.items[i]);
    }
    rx_buffer_add_string(&summary, draft->changes.count ? "" : "respell the pattern");
    return rx_buffer_finish(&summary, draft->arena).data;
}

static candidate write_candidate(search *s, unsigned edits) {
    rx_draft *draft = s->draft;
    draft->changes.count = 0;
    draft->pads = draft->too_large = draft->unspellable = false;
    draft->brackets_operands = draft->translates && edits & BRACKET_OPERANDS;
    draft->keeps_flags = !(edits & DROP_FLAGS);
    const rx_node *tree =
        rx_map_all(draft, work_around_faults(draft, reshape(s, edits), edits), rx_respell);
    rx_buffer out = {0};
    bool printed = tree && !draft->too_large && !draft->unspellable &&
                   rx_print_pattern(&out, &draft->targets, tree);
    rx_text pattern = rx_buffer_finish(&out, draft->arena);
    draft->too_large |= (s->lengths || edits & REBUILD) &&
                        pattern.length > draft->request->query.pattern.length + RX_MAX_FIX_GROWTH;
    s->failures.too_large |= draft->too_large;
    s->failures.nothing_left |= !tree && !draft->too_large;
    bool pads = draft->pads && s->may_anchor;
    s->failures.pads |= pads;
    return printed && !draft->too_large
               ? (candidate){.pattern = pattern, .summary = summarise(draft), .pads = pads}
               : (candidate){0};
}

static rx_proof prove(search *s, rx_text pattern) {
    for (size_t i = 0; i < s->tried.count; i++) {
        if (rx_text_equal(s->tried.items[i].pattern, pattern)) {
            return s->tried.items[i].proof;
        }
    }
    rx_proof proof = rx_prove_fix(s->draft->pool, s->draft->request, &s->goal, pattern);
    RX_PUSH(s->draft->arena, s->tried, (candidate){.pattern = pattern, .proof = proof});
    s->failures.lost_example = proof.lost_example ? proof.lost_example : s->failures.lost_example;
    s->failures.slow_target = proof.slow_target ? proof.slow_target : s->failures.slow_target;
    s->failures.is_inexact |= proof.is_inexact;
    s->failures.misleads_validator |= proof.misleads_validator;
    return proof;
}

static candidate attempt(search *s, unsigned edits) {
    candidate next = write_candidate(s, edits);
    next.proof = next.pattern.data ? prove(s, next.pattern) : next.proof;
    return next;
}

static candidate take_back_edits(search *s, unsigned edits, candidate best) {
    /* Lengths and the automaton work on the whole value, without flags. */
    unsigned needed = s->lengths || edits & REBUILD ? DROP_FLAGS | OPEN_EDGES : 0;
    for (unsigned edit = 1; edit & LOCAL_EDITS; edit <<= 1) {
        bool is_idle = edit == BRACKET_OPERANDS && !s->draft->translates;
        candidate smaller = edit & needed || is_idle ? (candidate){0} : attempt(s, edits & ~edit);
        if (smaller.proof.kind != RX_FIX_NONE && smaller.proof.kind <= best.proof.kind) {
            edits &= ~edit;
            best = smaller;
        }
    }
    return best;
}

static candidate try_edit_sets(search *s, const rx_width *lengths) {
    rx_draft *draft = s->draft;
    s->lengths = lengths;
    s->goal = rx_goal_of(draft->pool, draft->request, draft->source, lengths);
    s->tried.count = 0;
    s->failures = (rx_failures){.folds_lengths = lengths != NULL};
    rx_text old = draft->request->query.pattern;
    candidate same = {old, lengths ? "drop lengths that the pattern implies" : "", false,
                      prove(s, old)};
    if (same.proof.kind != RX_FIX_NONE) {
        s->failures.keeps_final_newline = same.proof.keeps_final_newline;
        s->failures.is_sound = true;
        return lengths || draft->request->flags ? same : (candidate){0};
    }
    for (size_t i = 0; i < RX_COUNT(edit_sets); i++) {
        candidate next = attempt(s, edit_sets[i]);
        if (next.proof.kind != RX_FIX_NONE) {
            return take_back_edits(s, edit_sets[i], next);
        }
    }
    return (candidate){0};
}

rx_fix rx_try_edits(rx_arena *arena, rx_draft *draft) {
    rx_pool *pool = draft->pool;
    const rx_fix_request *request = draft->request;
    const rx_model *source = draft->source;
    search s = {.draft = draft,
                .may_anchor = !request->must_be_exact && !rx_describes_part(source->reading.root)};
    rx_width lengths;
    bool folds = request->targets_mishandle_lengths && rx_schema_lengths(request->schema, &lengths);
    candidate found = try_edit_sets(&s, folds ? &lengths : NULL);
    rx_failures failures = s.failures;
    if (!found.pattern.data && folds) {
        found = try_edit_sets(&s, NULL);
        failures = s.failures.is_sound ? failures : s.failures;
    }
    if (found.pattern.data && folds && !s.lengths) {
        found.summary = rx_format(&pool->arena, "%s%sthe lengths do not fit in, and stay",
                                  found.summary, *found.summary ? "; " : "");
    }
    if (!found.pattern.data) {
        return (rx_fix){.obstacle = rx_describe_failures(arena, request, &failures)};
    }
    rx_fix fix = {.kind = found.proof.kind,
                  .pattern = rx_text_copy(arena, found.pattern),
                  .summary = rx_format(arena, "%s", found.summary),
                  .folds_lengths = s.lengths && !found.proof.needs_lengths,
                  .repeats_lengths = s.lengths && found.proof.needs_lengths,
                  .pads = found.pads,
                  .only_anchors = found.proof.only_anchors};
    if (fix.kind == RX_FIX_NARROWS) {
        fix.given_up = rx_witness_of(arena, pool, &source->language, &found.proof.given_up,
                                     rx_context_is_json(request->query.context));
    }
    return fix;
}
