/* Some faults are modelled only in part. A witness from such a model is real, but the lack of one
 * proves nothing. */
#include "regex/analysis/explain_cause.h"
#include "regex/syntax/quirk.h"

static bool is_doubtful(const rx_node *node) {
    return node->is_doubtful;
}

static rx_explanation doubt(rx_span span, const char *reason) {
    return (rx_explanation){rx_rule_at(RX_RULE_UNPROVED), span, reason, false};
}

rx_explanation rx_explain_doubt(rx_pool *pool, const rx_model *model) {
    const rx_node *root = model->reading.root;
    const rx_semantics *semantics = &model->reading.semantics;
    if (!root) {
        return (rx_explanation){0};
    }
    const rx_node *node = rx_node_find(root, is_doubtful);
    if (node) {
        return doubt(node->span, node->fault);
    }
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(semantics), find_doubtful) {
        node = quirk->find_doubtful(&pool->arena, semantics->max_safe_count, root);
        if (node) {
            return doubt(node->mark, "after a round of a count this large, the text can turn "
                                     "into a branch or a loop beside it");
        }
    }
    return (rx_explanation){0};
}
