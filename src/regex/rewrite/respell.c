/* Keeps the author's text for every node that all the dialects read alike. */
#include <string.h>

#include "document/encoding.h"
#include "regex/rewrite/draft.h"
#include "regex/syntax/print.h"

const rx_node *rx_drop_flags(rx_draft *draft, const rx_node *node) {
    if (node->construct != RX_CONSTRUCT_FLAGS) {
        return node;
    }
    rx_note_change(draft, "expand the flags");
    return node->kind == RX_NODE_GROUP ? node->children.items[0] : rx_make_empty(draft);
}

static const char *opener_of(rx_draft *draft, const rx_node *group, const char *written) {
    if (!written || group->construct == RX_CONSTRUCT_FLAGS ||
        rx_all_read_opener(&draft->targets, written, group)) {
        return written;
    }
    if (group->construct == RX_CONSTRUCT_NAMED_GROUP) {
        rx_note_change(draft, "unname the groups");
    }
    return group->group == RX_GROUP_CAPTURE ? "(" : NULL;
}

static const char *quantifier_of(rx_draft *draft, const rx_node *repeat, const char *written) {
    if (!written || !written[strspn(written, "*+?")] ||
        rx_all_read_quantifier(&draft->targets, written, repeat)) {
        return written;
    }
    rx_note_change(draft, rx_format(draft->arena, "respell %s", written));
    return NULL;
}

/* A translation may give a quantifier more than an escape, or less than a wide character. */
static void bracket_operand(rx_draft *draft, rx_node *repeat) {
    const rx_node *operand = repeat->children.items[0];
    const char *spelling = operand->kind == RX_NODE_SET ? operand->spelling : NULL;
    if (!spelling || (spelling[0] != '\\' && rx_is_ascii((rx_text){spelling, 1}))) {
        return;
    }
    const char *members = rx_spell_members(draft->arena, &draft->targets, operand->set);
    if (members) {
        rx_node *bracketed = rx_shallow_copy(draft, operand);
        bracketed->spelling = rx_format(draft->arena, "[%s]", members);
        repeat->children = (rx_nodes){0};
        RX_PUSH(draft->arena, repeat->children, bracketed);
        rx_note_change(draft, rx_format(draft->arena, "repeat %s as a class", spelling));
    }
}

const rx_node *rx_respell(rx_draft *draft, const rx_node *node) {
    if (node->spelling || node->kind == RX_NODE_SEQUENCE || node->kind == RX_NODE_CHOICE) {
        return node;
    }
    rx_node *spelled = rx_shallow_copy(draft, node);
    const char *written = rx_written_in(draft, node->mark);
    if (node->kind == RX_NODE_SET) {
        rx_known_spelling known = rx_respell_set(draft, node);
        draft->unspellable |= known.members.count > 0 && !known.spelling;
        spelled->spelling = known.spelling;
        spelled->set = known.members;
        return known.members.count ? spelled : NULL;
    }
    if (node->kind == RX_NODE_GROUP) {
        spelled->spelling = opener_of(draft, node, written);
    } else if (node->kind == RX_NODE_REPEAT) {
        spelled->spelling = quantifier_of(draft, node, written);
        if (draft->brackets_operands) {
            bracket_operand(draft, spelled);
        }
    } else {
        spelled->spelling = written;
    }
    return spelled;
}
