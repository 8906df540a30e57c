#include "project/lock/decide.h"

#include "base/buffer.h"
#include "dialect/version.h"

typedef struct {
    rx_arena *arena;
    const rx_registry *registry;
    const rx_decide_request *request;
    rx_texts rules, targets;
    rx_decide_counts *counts;
} decider;

static rx_text before(rx_text text, const char *mark) {
    return rx_text_slice(text, 0, rx_text_find(text, mark));
}

/* Empty if there is no `mark`. */
static rx_text after(rx_text text, const char *mark) {
    size_t at = rx_text_find(text, mark);
    return rx_text_slice(text, at + (at < text.length), text.length);
}

static rx_texts split(rx_arena *arena, rx_text list, const char *separators) {
    rx_texts parts = {0};
    for (size_t at = 0; (at = rx_text_skip(list, at, separators)) < list.length;) {
        size_t end = rx_text_skip_to(list, at, separators);
        RX_PUSH(arena, parts, rx_text_slice(list, at, end));
        at = end;
    }
    return parts;
}

/* Both are NAME[@VERSION], and `wanted` may use an alias or name a series. */
static bool names_part(const decider *d, rx_arena *scratch, rx_text wanted, rx_text part) {
    rx_text name = before(wanted, "@");
    const char *version = rx_text_copy(scratch, after(wanted, "@")).data;
    const rx_dialect *found = rx_registry_find(d->registry, scratch, name, &(const char *){NULL});
    if (found && !rx_dialect_describe(found)->server) {
        name = rx_text_of(rx_dialect_describe(found)->name);
    }
    const char *own = rx_text_copy(scratch, after(part, "@")).data;
    return rx_text_equal(name, before(part, "@")) &&
           (!*version || strcmp(own, version) == 0 || rx_version_is_in_series(own, version));
}

/* "xgrammar" also names that backend behind a server, and where an `auto` chose it. */
static bool names_target(const decider *d, rx_text wanted, const rx_lock_result *result) {
    rx_arena scratch = {0};
    const char *ids =
        rx_format(&scratch, "%s/%s", rx_text_copy(&scratch, result->finding->target).data,
                  rx_text_copy(&scratch, result->finding->backend).data);
    rx_texts own = split(&scratch, rx_text_of(ids), "/");
    rx_texts parts = split(&scratch, wanted, "/");
    bool has_all = parts.count;
    for (size_t i = 0; has_all && i < parts.count; i++) {
        has_all = false;
        for (size_t j = 0; !has_all && j < own.count; j++) {
            has_all = names_part(d, &scratch, parts.items[i], own.items[j]);
        }
    }
    rx_arena_free(&scratch);
    return has_all;
}

static bool is_on_target(const decider *d, const rx_lock_result *result) {
    bool found = !d->request->targets;
    for (size_t i = 0; !found && i < d->targets.count; i++) {
        found = names_target(d, d->targets.items[i], result);
    }
    return found;
}

static bool is_named(const decider *d, const rx_lock_result *result, rx_text rule) {
    for (size_t i = 0; i < d->rules.count; i++) {
        rx_text keyword = after(d->rules.items[i], ":");
        if (rx_text_equal(before(d->rules.items[i], ":"), before(rule, " ")) &&
            (!keyword.length || rx_text_equal(keyword, result->finding->keyword))) {
            return true;
        }
    }
    return false;
}

static void decide_result(decider *d, rx_lock_result *result) {
    size_t named = 0;
    for (size_t i = 0; i < result->finding->rules.count; i++) {
        named += is_named(d, result, result->finding->rules.items[i]);
    }
    if (!named || !is_on_target(d, result)) {
        return;
    }
    rx_decision wanted = d->request->decision;
    if (result->decision.kind == wanted.kind &&
        rx_text_equal(result->decision.reason, wanted.reason)) {
        d->counts->unchanged++;
    } else if (rx_decision_is_made(result->decision) && !d->request->overwrites) {
        d->counts->left_decided++;
    } else if (named < result->finding->rules.count) {
        d->counts->left_with_other_rules++;
        for (size_t i = 0; i < result->finding->rules.count; i++) {
            if (!is_named(d, result, result->finding->rules.items[i])) {
                rx_texts_insert(d->arena, &d->counts->other_rules,
                                before(result->finding->rules.items[i], " "));
            }
        }
    } else {
        result->decision = wanted;
        d->counts->recorded++;
    }
}

static rx_lock_file decide_file(decider *d, const rx_lock_file *file) {
    rx_lock_file copy = *file;
    copy.entries = (rx_lock_entries){0};
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *old = file->entries.items[i];
        rx_lock_entry *entry = rx_arena_copy(d->arena, old, 1, sizeof *old);
        entry->results.capacity = old->results.count;
        entry->results.items =
            rx_arena_copy(d->arena, old->results.items, old->results.count, sizeof(rx_lock_result));
        for (size_t j = 0; j < old->results.count; j++) {
            decide_result(d, &entry->results.items[j]);
        }
        RX_PUSH(d->arena, copy.entries, entry);
    }
    return copy;
}

static bool lies_in(rx_text path, rx_text root) {
    return rx_text_is(root, ".") || (path.length >= root.length &&
                                     rx_text_equal(rx_text_slice(path, 0, root.length), root) &&
                                     (path.length == root.length || path.data[root.length] == '/'));
}

static const char *find_fault(const decider *d, const rx_lock *lock) {
    for (size_t i = 0; i < d->rules.count; i++) {
        rx_text name = before(d->rules.items[i], ":");
        if (!rx_rule_find(name)) {
            return rx_unknown_rule_message(d->arena, name);
        }
        if (rx_text_ends_with(d->rules.items[i], ":")) {
            return rx_format(d->arena, "a keyword is missing after '%.*s:'", RX_TEXT_ARGS(name));
        }
    }
    for (size_t i = 0; i < d->request->paths.count; i++) {
        rx_text root = d->request->paths.items[i];
        bool found = false;
        for (size_t j = 0; !found && j < lock->files.count; j++) {
            found = lies_in(lock->files.items[j]->path, root);
        }
        if (!found) {
            return rx_format(d->arena, "the lock has no entries for '%.*s'", RX_TEXT_ARGS(root));
        }
    }
    return NULL;
}

static bool is_asked_for(const rx_texts *roots, rx_text path) {
    bool found = !roots->count;
    for (size_t i = 0; !found && i < roots->count; i++) {
        found = lies_in(path, roots->items[i]);
    }
    return found;
}

const char *rx_lock_decide(rx_arena *arena, const rx_registry *registry, const rx_lock *lock,
                           const rx_decide_request *request, rx_lock *decided,
                           rx_decide_counts *counts) {
    decider d = {arena, registry, request, .counts = counts};
    d.rules = split(arena, rx_text_of(request->rules), ", ");
    d.targets = split(arena, rx_text_of(request->targets ? request->targets : ""), ", ");
    *counts = (rx_decide_counts){0};
    const char *fault = find_fault(&d, lock);
    if (fault) {
        return fault;
    }
    *decided = *lock;
    memset(&decided->files, 0, sizeof decided->files);
    for (size_t i = 0; i < lock->files.count; i++) {
        rx_lock_file *file = rx_arena_copy(arena, lock->files.items[i], 1, sizeof *file);
        *file = is_asked_for(&request->paths, file->path) ? decide_file(&d, file) : *file;
        RX_PUSH(arena, decided->files, file);
    }
    if (is_asked_for(&request->paths, rx_text_of("."))) {
        decided->order = decide_file(&d, &lock->order);
    }
    if (counts->recorded || counts->unchanged || counts->left_decided ||
        counts->left_with_other_rules) {
        return NULL;
    }
    const char *open = rx_lock_unreviewed_by_rule(arena, lock);
    return rx_format(arena, "no difference in the lock matches '%s'%s%s%s%s%s", request->rules,
                     request->targets ? " on " : "", request->targets ? request->targets : "",
                     request->paths.count ? " in those paths" : "", *open ? "; unreviewed: " : "",
                     open);
}

static void count_unreviewed(const rx_lock_file *file, size_t *by_rule) {
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            const rx_lock_result *result = &entry->results.items[j];
            const rx_rule *last = NULL;
            for (size_t k = 0; k < result->finding->rules.count; k++) {
                const rx_rule *rule = rx_rule_find(before(result->finding->rules.items[k], " "));
                if (rule && rule != last && result->decision.kind == RX_DECISION_UNREVIEWED) {
                    by_rule[rx_rule_id_of(rule)]++;
                }
                last = rule;
            }
        }
    }
}

const char *rx_lock_unreviewed_by_rule(rx_arena *arena, const rx_lock *lock) {
    size_t by_rule[RX_RULE_COUNT] = {0};
    for (size_t i = 0; i < lock->files.count; i++) {
        count_unreviewed(lock->files.items[i], by_rule);
    }
    count_unreviewed(&lock->order, by_rule);
    rx_buffer list = {0};
    for (;;) {
        size_t most = 0;
        for (size_t i = 1; i < RX_RULE_COUNT; i++) {
            most = by_rule[i] > by_rule[most] ? i : most;
        }
        if (!by_rule[most]) {
            return rx_buffer_finish(&list, arena).data;
        }
        rx_buffer_format(&list, "%s%zu %s", list.length ? ", " : "", by_rule[most],
                         rx_rule_at(most)->name);
        by_rule[most] = 0;
    }
}
