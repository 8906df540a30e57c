#include "project/edit/tree_edits.h"

#include "document/document.h"
#include "document/pointer.h"
#include "extract/dispatch/file.h"
#include "project/edit/tree_writer.h"

#define LOST_COMMENT "a comment would be lost"
#define MISREAD "the edited text would not read back as intended"

/* Members in the same place are found at once. */
static const rx_tree *counterpart(const rx_tree *like, const rx_tree *node, size_t index) {
    rx_text key = rx_tree_members(node)[index].key;
    bool is_in_place = rx_tree_is(like, node->kind) && index < like->members.count &&
                       (!key.data || rx_text_equal(key, rx_tree_members(like)[index].key));
    return is_in_place ? rx_tree_at(like, index) : key.data ? rx_tree_named(like, key) : NULL;
}

static bool holds_embedded(const rx_tree *node) {
    bool holds = node->is_embedded;
    for (size_t i = 0; !holds && i < rx_unfolded_count(node); i++) {
        holds = holds_embedded(rx_tree_at(node, i));
    }
    return holds;
}

static void unpack(rx_tree_maker *maker, rx_tree *node, const rx_tree *like) {
    if (!like || !holds_embedded(like)) {
        return;
    }
    if (like->is_embedded && node->kind == RX_VALUE_STRING) {
        rx_unpack_tree(maker, node);
    }
    for (size_t i = 0; i < node->members.count; i++) {
        unpack(maker, rx_tree_at(node, i), counterpart(like, node, i));
    }
}

rx_tree *rx_tree_like(rx_arena *arena, const rx_value *value, const rx_tree *like) {
    rx_tree_maker maker = {.arena = arena};
    rx_tree_store *store = RX_NEW(arena, rx_tree_store);
    store->arena = arena;
    const rx_value *fault = NULL;
    rx_tree *tree = rx_tree_of(&maker, (rx_input_part){.value = value, .store = store}, &fault);
    if (tree) {
        unpack(&maker, tree, like);
    }
    return tree;
}

/* In the same order, and in the same words. */
static bool are_alike(const rx_value *a, const rx_value *b) {
    bool are = rx_value_kind_of(a) == rx_value_kind_of(b) &&
               rx_value_count(a) == rx_value_count(b) &&
               rx_text_equal(rx_value_text(a), rx_value_text(b));
    for (size_t i = 0; are && i < rx_value_count(a); i++) {
        are = rx_text_equal(rx_value_name_at(a, i), rx_value_name_at(b, i)) &&
              are_alike(rx_value_at(a, i), rx_value_at(b, i));
    }
    return are;
}

static bool is_equal(const rx_value *value, const rx_tree *tree);

/* They are as many. The keys of a tree all differ, so none of `value` is left over. */
static bool has_equal_members(const rx_value *value, const rx_tree *tree) {
    rx_arena scratch = {0};
    rx_member_index lookup = {.arena = &scratch};
    bool equal = true;
    for (size_t i = 0; equal && i < tree->members.count; i++) {
        rx_tree_member member = rx_tree_members(tree)[i];
        equal = is_equal(tree->kind == RX_VALUE_MAP ? rx_member_named(&lookup, value, member.key)
                                                    : rx_value_at(value, i),
                         member.value);
    }
    rx_arena_free(&scratch);
    return equal;
}

/* Nothing in `tree` is embedded. Only an unusual value is made into a tree to be compared. */
static bool is_equal(const rx_value *value, const rx_tree *tree) {
    if (!tree || !rx_value_is(value, tree->kind)) {
        return false;
    }
    if (tree->is_folded && are_alike(value, tree->members.folded->value)) {
        return true;
    }
    if (rx_value_count(value) == tree->members.count &&
        rx_text_equal(rx_value_text(value), tree->text)) {
        return has_equal_members(value, tree);
    }
    rx_arena scratch = {0};
    bool equal = rx_trees_equal(rx_tree_like(&scratch, value, tree), tree);
    rx_arena_free(&scratch);
    return equal;
}

static void add_steps(rx_buffer *pointer, const rx_written_value *node) {
    if (!node->parent) {
        return;
    }
    add_steps(pointer, node->parent);
    if (rx_value_is(node->parent->value, RX_VALUE_MAP)) {
        rx_add_pointer_step(pointer, node->parent->members.items[node->index].name);
    } else {
        rx_buffer_format(pointer, "/%zu", (size_t)node->index);
    }
}

static void add_obstacle(rx_arena *arena, rx_obstacles *obstacles, const rx_written_value *node,
                         const char *reason) {
    rx_buffer pointer = {0};
    add_steps(&pointer, node);
    RX_PUSH(arena, *obstacles, (rx_obstacle){rx_buffer_finish(&pointer, arena), reason});
}

/* Each comment of the new text stands for one of the old. */
static void find_lost_comments(rx_arena *arena, rx_tree_edits *result,
                               const rx_written_document *old, const rx_written_document *new) {
    rx_arena scratch = {0};
    rx_text_map counts = {0};
    for (size_t i = 0; i < new->comments.count; i++) {
        rx_text text = rx_text_in(new->site.text, new->comments.items[i].span);
        if (!rx_text_map_get(&counts, text)) {
            rx_text_map_put(&scratch, &counts, text, RX_NEW(&scratch, size_t));
        }
        ++*(size_t *)rx_text_map_get(&counts, text);
    }
    /* Those that no edit covers come first. */
    for (size_t round = 0; round < 2; round++) {
        const rx_edit *edits = result->edits.items;
        for (size_t i = 0, next = 0; i < old->comments.count; i++) {
            rx_written_comment comment = old->comments.items[i];
            while (next < result->edits.count && edits[next].span.end <= comment.span.start) {
                next++;
            }
            bool is_covered =
                next < result->edits.count && edits[next].span.start < comment.span.end;
            if (is_covered != (round == 1)) {
                continue;
            }
            size_t *count = rx_text_map_get(&counts, rx_text_in(old->site.text, comment.span));
            if (count && *count) {
                --*count;
            } else {
                add_obstacle(arena, &result->obstacles, comment.owner, LOST_COMMENT);
            }
        }
    }
    rx_arena_free(&scratch);
}

/* `old` is NULL if it has no comments. */
static void read_back(rx_arena *arena, rx_tree_edits *result, const rx_source_file *file,
                      const rx_written_document *old, const rx_tree *tree) {
    rx_arena scratch = {0};
    rx_text text = rx_apply_edits(&scratch, file, result->edits);
    rx_documents read =
        rx_parse_file(&scratch, rx_source_file_wrap(&scratch, rx_source_file_name(file), text));
    if (read.error || read.roots.count != 1 || !is_equal(read.roots.items[0], tree)) {
        RX_PUSH(arena, result->obstacles, (rx_obstacle){rx_text_of(""), MISREAD});
    } else if (old) {
        rx_written_document new =
            rx_read_written(&scratch, (rx_site){text, old->site.notation}, read.roots.items[0]);
        find_lost_comments(arena, result, old, &new);
    }
    rx_arena_free(&scratch);
}

/* The tree with each embedded part as the string that the file is to have. `value` may be NULL. */
static rx_tree *packed(rx_arena *arena, rx_tree *node, const rx_value *value,
                       rx_obstacles *obstacles) {
    if (!holds_embedded(node)) {
        return node;
    }
    const rx_tree_member *members = rx_tree_members(node);
    rx_tree *copy = rx_arena_copy(arena, node, 1, sizeof *node);
    copy->is_embedded = false;
    if (node->is_embedded && rx_value_is(value, RX_VALUE_STRING)) {
        const rx_input_parts *own = node->parts;
        while (own->next) {
            own = own->next;
        }
        const rx_source_file *inner =
            rx_source_file_wrap(arena, "schema.json", rx_value_text(value));
        rx_tree_edits made = rx_edits_for_tree(arena, inner, own->part->value, copy);
        if (made.obstacles.count) {
            RX_PUSH(arena, *obstacles,
                    (rx_obstacle){rx_pointer_to(arena, own->part), made.obstacles.items[0].reason});
        }
        *copy =
            (rx_tree){.kind = RX_VALUE_STRING, .text = rx_apply_edits(arena, inner, made.edits)};
    } else if (node->members.count) {
        rx_member_index lookup = {.arena = arena};
        copy->members.items =
            rx_arena_copy(arena, members, node->members.count, sizeof(rx_tree_member));
        for (size_t i = 0; i < node->members.count; i++) {
            rx_tree_member *member = &rx_tree_members(copy)[i];
            const rx_value *inner = !rx_value_is(value, node->kind) ? NULL
                                    : member->key.data
                                        ? rx_member_named(&lookup, value, member->key)
                                    : i < rx_value_count(value) ? rx_value_at(value, i)
                                                                : NULL;
            member->value = packed(arena, member->value, inner, obstacles);
        }
    }
    return copy;
}

rx_tree_edits rx_edits_for_tree(rx_arena *arena, const rx_source_file *file, const rx_value *root,
                                const rx_tree *tree) {
    rx_tree_edits result = {0};
    rx_arena scratch = {0};
    rx_site site = {rx_source_file_text(file),
                    rx_parse_file(&scratch, file).is_yaml ? RX_NOTATION_YAML : RX_NOTATION_JSON};
    rx_arena_free(&scratch);
    rx_written_document old = rx_read_written(&scratch, site, root);
    tree = packed(arena, (rx_tree *)tree, root, &result.obstacles);
    rx_overwriting written = rx_write_over(arena, &old, tree);
    for (size_t i = 0; i < written.kept.count; i++) {
        rx_kept_value kept = written.kept.items[i];
        if (!is_equal(kept.old->value, kept.wanted)) {
            add_obstacle(arena, &result.obstacles, kept.old, kept.reason);
        }
    }
    result.edits = written.edits;
    if (!old.comments.count) {
        rx_arena_free(&scratch);
    }
    if (!result.obstacles.count) {
        read_back(arena, &result, file, old.comments.count ? &old : NULL, tree);
    }
    rx_arena_free(&scratch);
    return result;
}
