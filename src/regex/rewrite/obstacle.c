/* Says why there is no fix, and what to do instead. The words live in `arena`. */
#include "base/limits.h"
#include "regex/rewrite/proof.h"

#define BELONGS_ELSEWHERE "this rule belongs in application validation"

static bool enforces(const rx_dialect *dialect, rx_context context) {
    return rx_dialect_handlings(dialect, context)->items[0].action == RX_HANDLE_ENFORCE;
}

const char *rx_find_obstacle(rx_arena *arena, rx_pool *pool, const rx_fix_request *request,
                             const rx_model *source) {
    rx_context context = request->query.context;
    for (size_t i = 0; i <= request->target_count; i++) {
        const rx_dialect *dialect = i ? request->targets[i - 1] : request->query.source;
        if (!enforces(dialect, context)) {
            if (!rx_context_is_json(context)) {
                return rx_format(arena, "%s takes no regex by itself", dialect->info.title);
            }
            const char *keyword = rx_context_keyword(context);
            return rx_format(arena, "%s enforces no pattern in %s, so there " BELONGS_ELSEWHERE,
                             dialect->info.title, keyword ? keyword : "this context");
        }
    }
    const rx_node *opaque = source->language.opaque;
    if (opaque && opaque->construct == RX_CONSTRUCT_BACKREFERENCE) {
        return "no automaton can express a reference to a group; " BELONGS_ELSEWHERE;
    }
    if (opaque || source->status == RX_MODEL_UNKNOWN) {
        return "rxcompat has no exact model of this pattern, so it can prove no rewrite";
    }
    if (request->query.pattern.length > RX_MAX_FIXED_BYTES) {
        return rx_format(arena, "the pattern is longer than %d bytes, which is the limit for a fix",
                         RX_MAX_FIXED_BYTES);
    }
    if (rx_holds_any(pool, source->language.values.loose) == RX_ABSENT) {
        return "no text matches this pattern, so there is nothing to keep";
    }
    return NULL;
}

const char *rx_describe_failures(rx_arena *arena, const rx_fix_request *request,
                                 const rx_failures *failures) {
    const char *anchoring =
        failures->pads ? ", unless the whole value is meant: try 'fix --anchor'" : "";
    if (failures->is_sound) {
        return failures->keeps_final_newline
                   ? rx_format(arena,
                               "in %s, $ also takes a final newline, and the targets read no other "
                               "spelling of the end alike",
                               request->query.source->info.title)
                   : NULL;
    }
    if (failures->misleads_validator) {
        return rx_format(arena,
                         "the program may validate with %s%s, for which no rewrite is proved",
                         request->validator.dialect->info.title,
                         request->validator.in_code_units ? " without the u flag" : "");
    }
    if (failures->is_inexact) {
        return "only a narrower pattern would work, and in this place that would widen the schema";
    }
    if (failures->lost_example) {
        return rx_format(arena,
                         "only a narrower pattern would work, and it gives up the example '%.*s'",
                         RX_TEXT_ARGS(rx_value_text(failures->lost_example->written)));
    }
    if (failures->slow_target) {
        return rx_format(
            arena,
            "%s would take seconds to compile an exact rewrite, or give up; " BELONGS_ELSEWHERE
            "%s",
            failures->slow_target->info.title, anchoring);
    }
    if (failures->too_large) {
        return rx_format(arena, "%s would add over %d characters; " BELONGS_ELSEWHERE "%s",
                         failures->folds_lengths ? "folding the lengths in" : "an exact rewrite",
                         RX_MAX_FIX_GROWTH, anchoring);
    }
    if (failures->nothing_left) {
        return failures->folds_lengths
                   ? "no text of these lengths matches the pattern"
                   : "every match holds a character that no spelling gets through to all of the "
                     "targets; " BELONGS_ELSEWHERE;
    }
    return "no rewrite could be proved right for all of the targets; " BELONGS_ELSEWHERE;
}
