#include "project/lock/drift.h"

#include "base/buffer.h"
#include "base/text_map.h"
#include "project/lock/match.h"
#include "project/lock/wording.h"
#include "regex/analysis/compare.h"

typedef struct {
    rx_arena *arena;
    bool explains;
    rx_drifts general;
    rx_buffer particular; /* drifts too */
    rx_text_map said;
    rx_text path; /* of the current file */
} comparer;

const char *rx_drift_kind_name(rx_drift_kind kind) {
    static const char *const names[] = {"added",   "removed", "edited",     "examples",
                                        "renamed", "verdict", "pin",        "target",
                                        "model",   "setting", "unreviewed", "dropped"};
    return names[kind];
}

/* Says it once, however many entries show it. */
static void add_general(comparer *c, rx_drift drift) {
    if (rx_text_map_put(c->arena, &c->said, rx_text_of(drift.message), NULL)) {
        RX_PUSH(c->arena, c->general, drift);
    }
}

static void compare_setting(comparer *c, rx_drift_kind kind, const char *name, rx_text before,
                            rx_text after) {
    if (!rx_text_equal(before, after)) {
        const char *message =
            rx_format(c->arena, "the %s changed from %s to %s", name,
                      rx_text_or_none(c->arena, before), rx_text_or_none(c->arena, after));
        add_general(c, (rx_drift){kind, message, .before = before, .after = after});
    }
}

static void add(comparer *c, const rx_lock_entry *entry, rx_drift drift) {
    drift.path = c->path;
    drift.entry = entry;
    rx_buffer_add(&c->particular, (rx_text){(const char *)&drift, sizeof drift});
}

/* Either result may be NULL. */
static void add_verdict(comparer *c, const rx_lock_entry *entry, const rx_lock_result *old,
                        const rx_lock_result *now) {
    const rx_lock_result *either = now ? now : old;
    rx_drift drift = {RX_DRIFT_VERDICT, .target = either->finding->target};
    drift.message = rx_format(c->arena, "%s has another verdict on %s",
                              rx_lock_subject(c->arena, entry, either),
                              rx_text_or_none(c->arena, either->finding->target));
    drift.before = old ? rx_lock_outcome(c->arena, old) : rx_text_of("no finding");
    drift.after = now ? rx_lock_outcome(c->arena, now) : rx_text_of("no finding");
    drift.witnesses = now ? now->finding->witnesses : drift.witnesses;
    add(c, entry, drift);
}

static bool has_target(const rx_lock_entry *entry, rx_text target) {
    for (size_t i = 0; i < entry->results.count; i++) {
        const rx_lock_result *result = &entry->results.items[i];
        if (result->twin && rx_text_equal(result->finding->target, target)) {
            return true;
        }
    }
    return false;
}

/* `owner` has the result, which has no twin. */
static void add_single(comparer *c, const rx_lock_entry *entry, const rx_lock_entry *owner,
                       const rx_lock_result *result) {
    bool is_new = owner == entry;
    if (has_target(owner, result->finding->target)) {
        add_verdict(c, entry, is_new ? NULL : result, is_new ? result : NULL);
        return;
    }
    const char *message =
        rx_format(c->arena, "the target %s was %s",
                  rx_text_or_none(c->arena, result->finding->target), is_new ? "added" : "dropped");
    add_general(c, (rx_drift){RX_DRIFT_TARGET, message, .target = result->finding->target});
}

static void compare_result(comparer *c, const rx_lock_entry *entry, rx_lock_result *result) {
    const rx_lock_result *old = result->twin;
    compare_setting(c, RX_DRIFT_PIN, "target", old->finding->target, result->finding->target);
    bool is_same = rx_lock_is_same_difference(entry, result);
    rx_lock_take_decision(entry, result);
    bool is_rerouted = !rx_text_equal(rx_lock_without_versions(c->arena, old->finding->backend),
                                      rx_lock_without_versions(c->arena, result->finding->backend));
    if (!is_rerouted) {
        compare_setting(c, RX_DRIFT_PIN, "backend", old->finding->backend,
                        result->finding->backend);
    }
    if (is_rerouted || old->finding->level != result->finding->level ||
        !rx_text_equal(old->finding->verdict, result->finding->verdict) ||
        !rx_texts_equal(&old->finding->rules, &result->finding->rules) ||
        (!is_same && !entry->is_edited && !entry->is_doubtful)) {
        add_verdict(c, entry, old, result);
    }
}

static void explain_edit(comparer *c, const rx_lock_entry *entry, rx_drift *drift) {
    static const char *const effects[][2] = {
        [RX_EDIT_INVALID] = {"invalid", "; one of the two is invalid"},
        [RX_EDIT_UNKNOWN] = {"unknown", "; its effect could not be proved"},
        [RX_EDIT_CHANGES] = {"different", " to be both narrower and wider"},
        [RX_EDIT_WIDENS] = {"wider", " to be wider"},
        [RX_EDIT_NARROWS] = {"narrower", " to be narrower"},
        [RX_EDIT_PRESERVES] = {"equivalent", ", and is equivalent"}};
    rx_query old = {entry->twin->content, entry->query.context, entry->query.source};
    rx_comparison comparison = rx_compare_patterns(c->arena, &old, entry->content);
    /* A fix may give up rare characters and still be said to preserve. An edit may not. */
    rx_edit_effect effect = comparison.effect == RX_EDIT_PRESERVES && comparison.witnesses.count
                                ? RX_EDIT_NARROWS
                                : comparison.effect;
    drift->effect = effects[effect][0];
    drift->message = rx_format(c->arena, "%s%s", drift->message, effects[effect][1]);
    drift->witnesses = comparison.witnesses;
}

static rx_text list_of(rx_arena *arena, const rx_texts *texts) {
    rx_buffer list = {0};
    for (size_t i = 0; i < texts->count; i++) {
        rx_buffer_add_string(&list, i ? ", " : "");
        rx_buffer_add(&list, texts->items[i]);
    }
    rx_buffer_add_string(&list, texts->count ? "" : "nothing");
    return rx_buffer_finish(&list, arena);
}

static void add_edit(comparer *c, const rx_lock_entry *entry) {
    const rx_lock_entry *old = entry->twin;
    rx_drift drift = {RX_DRIFT_EDITED,
                      rx_format(c->arena, "the %s was edited", rx_lock_noun(entry)),
                      .before = old->content, .after = entry->content};
    if (old->kind != entry->kind) {
        drift.message = "the pattern is now worked out from the source";
        add(c, entry, drift);
        return;
    }
    if (!rx_texts_equal(&old->beside, &entry->beside)) {
        add(c, entry,
            (rx_drift){RX_DRIFT_EDITED, "what goes with the pattern was edited",
                       .before = list_of(c->arena, &old->beside),
                       .after = list_of(c->arena, &entry->beside)});
        if (rx_text_equal(old->content, entry->content) &&
            rx_text_equal(old->context, entry->context)) {
            return;
        }
    }
    if (!rx_text_equal(old->context, entry->context)) {
        drift.message = rx_format(c->arena, "the %s moved from the context %s to %s",
                                  rx_lock_noun(entry), rx_text_or_none(c->arena, old->context),
                                  rx_text_or_none(c->arena, entry->context));
    } else if (entry->kind == RX_LOCKED_PATTERN && c->explains) {
        explain_edit(c, entry, &drift);
    }
    add(c, entry, drift);
}

/* Those of `examples` that `others` lacks. */
static void add_examples(comparer *c, const rx_lock_entry *entry, const char *list,
                         const rx_texts *examples, const rx_texts *others, bool are_new) {
    for (size_t i = 0; i < examples->count; i++) {
        if (!rx_texts_have(others, examples->items[i])) {
            rx_drift drift = {.kind = RX_DRIFT_EXAMPLES};
            drift.message =
                rx_format(c->arena, "an example to %s was %s", list, are_new ? "added" : "removed");
            *(are_new ? &drift.after : &drift.before) = examples->items[i];
            add(c, entry, drift);
        }
    }
}

static void compare_entry(comparer *c, rx_lock_entry *entry) {
    rx_lock_entry *old = entry->twin;
    if (entry->is_edited) {
        add_edit(c, entry);
    }
    compare_setting(c, RX_DRIFT_SETTING, "source dialect", old->from, entry->from);
    add_examples(c, entry, "accept", &old->accept, &entry->accept, false);
    add_examples(c, entry, "accept", &entry->accept, &old->accept, true);
    add_examples(c, entry, "reject", &old->reject, &entry->reject, false);
    add_examples(c, entry, "reject", &entry->reject, &old->reject, true);
    rx_lock_match_results(old, entry);
    for (size_t i = 0; i < entry->results.count; i++) {
        rx_lock_result *result = &entry->results.items[i];
        if (result->twin) {
            compare_result(c, entry, result);
        } else {
            add_single(c, entry, entry, result);
        }
    }
    for (size_t i = 0; i < old->results.count; i++) {
        if (!old->results.items[i].twin) {
            add_single(c, entry, old, &old->results.items[i]);
        }
    }
}

static void add_whole(comparer *c, const rx_lock_entry *entry, bool is_new) {
    rx_drift drift = {.kind = is_new ? RX_DRIFT_ADDED : RX_DRIFT_REMOVED};
    drift.message =
        rx_format(c->arena, "the %s was %s", rx_lock_noun(entry), rx_drift_kind_name(drift.kind));
    *(is_new ? &drift.after : &drift.before) = entry->content;
    add(c, entry, drift);
}

/* Nothing was judged of a model that is left out, so what the lock has of it stays as it is. */
static void keep_left_out(comparer *c, const rx_lock_file *old, rx_lock_file *fresh) {
    rx_text_map ids = {0};
    for (size_t i = 0; i < fresh->left_out.count; i++) {
        const rx_lock_entry *entry = fresh->left_out.items[i];
        rx_text_map_put(c->arena, &ids, entry->id, entry->id.length ? c : NULL);
    }
    for (size_t i = 0; i < old->entries.count; i++) {
        rx_lock_entry *entry = old->entries.items[i];
        entry->is_left_out =
            entry->twin ? entry->twin->is_left_out : rx_text_map_get(&ids, entry->id) != NULL;
        if (entry->is_left_out) {
            RX_PUSH(c->arena, fresh->kept, entry);
        }
    }
}

static rx_lock_entries all_entries(rx_arena *arena, const rx_lock_file *file) {
    rx_lock_entries all = {0};
    rx_lock_append_entries(arena, &all, &file->entries);
    rx_lock_append_entries(arena, &all, &file->left_out);
    return all;
}

static void compare_file(comparer *c, const rx_lock_file *old, rx_lock_file *fresh) {
    c->path = fresh->path;
    rx_lock_entries all = all_entries(c->arena, fresh);
    rx_lock_match_entries(&old->entries, &all);
    keep_left_out(c, old, fresh);
    for (size_t i = 0; i < fresh->entries.count; i++) {
        rx_lock_entry *entry = fresh->entries.items[i];
        if (entry->twin) {
            compare_entry(c, entry);
        } else {
            add_whole(c, entry, true);
        }
    }
    for (size_t i = 0; i < old->entries.count; i++) {
        if (!old->entries.items[i]->twin && !old->entries.items[i]->is_left_out) {
            add_whole(c, old->entries.items[i], false);
        }
    }
}

static rx_text or_else(rx_text setting, const char *fallback) {
    return setting.length ? setting : rx_text_of(fallback);
}

static void compare_heads(comparer *c, const rx_lock *old, const rx_lock *fresh) {
    compare_setting(c, RX_DRIFT_MODEL, "model", old->model, fresh->model);
    compare_setting(c, RX_DRIFT_MODEL, "revision", old->revision, fresh->revision);
    compare_setting(c, RX_DRIFT_SETTING, "auto policy",
                    or_else(old->options.auto_policy, "fallback"),
                    or_else(fresh->options.auto_policy, "fallback"));
    compare_setting(c, RX_DRIFT_SETTING, "tokenizer", or_else(old->options.tokenizer, "other"),
                    or_else(fresh->options.tokenizer, "other"));
    compare_setting(c, RX_DRIFT_SETTING, "tool parser", old->options.tool_parser,
                    fresh->options.tool_parser);
    compare_setting(c, RX_DRIFT_SETTING, "strict level", old->options.strict_level,
                    fresh->options.strict_level);
    compare_setting(c, RX_DRIFT_SETTING, "list of server options", old->options.server_options,
                    fresh->options.server_options);
    compare_setting(c, RX_DRIFT_SETTING, "SDK", old->options.sdk, fresh->options.sdk);
    compare_setting(c, RX_DRIFT_SETTING, "choice of models",
                    rx_text_of(old->options.all_models ? "all" : "those sent"),
                    rx_text_of(fresh->options.all_models ? "all" : "those sent"));
    for (size_t i = 0; i < fresh->targets.count; i++) {
        const rx_lock_target *now = &fresh->targets.items[i];
        const rx_lock_target *before = rx_lock_find_target(old, now->id);
        if (before && !rx_text_equal(before->nearest, now->nearest)) {
            const char *message = rx_format(c->arena, "%s stands for another version",
                                            rx_text_or_none(c->arena, now->id));
            add_general(c, (rx_drift){RX_DRIFT_PIN, message, .target = now->id,
                                      .before = before->nearest.length ? before->nearest : now->id,
                                      .after = now->nearest.length ? now->nearest : now->id});
        }
    }
}

/* A lock may have only some entries of the models that are left out, so such a file is also known
 * by the set of its patterns. Empty if it has none. */
static rx_text patterns_of(rx_arena *arena, const rx_lock_file *file) {
    rx_arena scratch = {0};
    rx_lock_entries all = all_entries(&scratch, file);
    rx_text_map met = {0};
    unsigned long long sum = 0;
    for (size_t i = 0; i < all.count; i++) {
        rx_text pattern = all.items[i]->content;
        if (all.items[i]->kind == RX_LOCKED_PATTERN &&
            rx_text_map_put(&scratch, &met, pattern, NULL)) {
            sum += rx_text_hash(pattern);
        }
    }
    rx_text key =
        rx_text_of(met.count ? rx_format(arena, "%zu patterns %llx", met.count, sum) : "");
    rx_arena_free(&scratch);
    return key;
}

/* One of `gone`, by content, that no other file has taken; NULL if there is none. */
static const rx_lock_file *take_renamed(comparer *c, const rx_text_map *gone, rx_text_map *taken,
                                        const rx_lock_file *file) {
    const rx_lock_file *before =
        gone->count ? rx_text_map_get(gone, rx_lock_file_content(c->arena, file)) : NULL;
    if (!before && gone->count && file->left_out.count) {
        before = rx_text_map_get(gone, patterns_of(c->arena, file));
    }
    if (!before || !rx_text_map_put(c->arena, taken, before->path, c)) {
        return NULL;
    }
    c->path = file->path;
    add(c, NULL,
        (rx_drift){RX_DRIFT_RENAMED,
                   rx_format(c->arena, "the file was %s", rx_text_or_none(c->arena, before->path)),
                   .before = before->path, .after = file->path});
    return before;
}

static void compare_files(comparer *c, const rx_lock *old, const rx_lock *fresh) {
    rx_text_map gone = {0};
    rx_text_map taken = {0};
    for (size_t i = 0; i < old->files.count; i++) {
        rx_lock_file *file = old->files.items[i];
        if (!rx_lock_find_file(fresh, file->path)) {
            rx_text_map_put(c->arena, &gone, rx_lock_file_content(c->arena, file), file);
            rx_text patterns = patterns_of(c->arena, file);
            rx_text_map_put(c->arena, &gone, patterns, patterns.length ? file : NULL);
        }
    }
    for (size_t i = 0; i < fresh->files.count; i++) {
        rx_lock_file *file = fresh->files.items[i];
        const rx_lock_file *before = rx_lock_find_file(old, file->path);
        before = before ? before : take_renamed(c, &gone, &taken, file);
        file->written = before ? before->written : NULL;
        compare_file(c, before ? before : &(rx_lock_file){0}, file);
    }
    for (size_t i = 0; i < old->files.count; i++) {
        const rx_lock_file *file = old->files.items[i];
        if (!rx_lock_find_file(fresh, file->path) && !rx_text_map_get(&taken, file->path)) {
            compare_file(c, file, &(rx_lock_file){.path = file->path});
        }
    }
}

rx_drifts rx_lock_reconcile(rx_arena *arena, const rx_lock *old, rx_lock *fresh, bool explains) {
    comparer c = {.arena = arena, .explains = explains};
    compare_heads(&c, old, fresh);
    compare_files(&c, old, fresh);
    compare_file(&c, &old->order, &fresh->order);
    size_t count = c.general.count + c.particular.length / sizeof(rx_drift);
    rx_drifts all = {RX_NEW_ARRAY(arena, rx_drift, count), count, count};
    if (c.general.count) {
        memcpy(all.items, c.general.items, c.general.count * sizeof(rx_drift));
    }
    memcpy(all.items + c.general.count, rx_buffer_text(&c.particular).data, c.particular.length);
    rx_buffer_free(&c.particular);
    return all;
}
