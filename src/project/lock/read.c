#include "document/document.h"
#include "extract/reader.h"
#include "project/lock/format.h"

typedef struct {
    rx_reading reading;
    rx_arena *arena;
    rx_lock_findings findings;
    rx_input faults;
    size_t budget; /* of values; only aliases can give more of them than the file has bytes */
} loader;

static void fail(loader *l, const rx_value *value, const char *cause) {
    rx_reading_error(&l->reading, rx_value_offset(value), "%s", cause);
}

static bool is_map_of(loader *l, const char *name, const rx_value *value, const char *const *keys) {
    return value && !rx_value_is(value, RX_VALUE_NULL) &&
           rx_reading_expect(&l->reading, name, value, RX_VALUE_MAP) &&
           rx_reading_check_keys(&l->reading, value, keys);
}

/* NULL past the end of the list `key`, and after a fault. */
static const rx_value *item_of(loader *l, const rx_value *map, const char *key, size_t index) {
    const rx_value *list = rx_value_get(map, key);
    if (l->faults.errors.count || !list || rx_value_is(list, RX_VALUE_NULL) ||
        !rx_reading_expect(&l->reading, key, list, RX_VALUE_LIST) ||
        index >= rx_value_count(list)) {
        return NULL;
    }
    if (!l->budget--) {
        fail(l, list, "aliases repeat too much of this lock");
        return NULL;
    }
    return rx_value_at(list, index);
}

static const rx_value *map_item_of(loader *l, const rx_value *map, const char *key, size_t index,
                                   const char *const *keys) {
    const rx_value *item = item_of(l, map, key, index);
    return item && rx_reading_expect(&l->reading, key, item, RX_VALUE_MAP) &&
                   rx_reading_check_keys(&l->reading, item, keys)
               ? item
               : NULL;
}

static rx_text text_in(loader *l, const char *key, const rx_value *value) {
    rx_text text = rx_text_of("");
    if (value && !rx_lock_read_text(l->arena, value, &text)) {
        fail(l, value, rx_format(l->arena, "'%s' must be text; put it in quotes", key));
    }
    return text;
}

static rx_text text_of(loader *l, const rx_value *map, const char *key) {
    return text_in(l, key, rx_value_get(map, key));
}

static rx_text required_text(loader *l, const rx_value *map, const char *key) {
    rx_text text = text_of(l, map, key);
    if (!text.length) {
        fail(l, map, rx_format(l->arena, "'%s' is missing", key));
    }
    return text;
}

static rx_texts texts_of(loader *l, const rx_value *map, const char *key) {
    rx_texts texts = {0};
    for (const rx_value *item; (item = item_of(l, map, key, texts.count));) {
        RX_PUSH(l->arena, texts, text_in(l, key, item));
    }
    return texts;
}

/* The first if the key is absent or left empty. */
static size_t choice_of(loader *l, const rx_value *map, const char *key, const char *const *names) {
    rx_text text = text_of(l, map, key);
    for (size_t i = 0; text.length && names[i]; i++) {
        if (rx_text_is(text, names[i])) {
            return i;
        }
    }
    if (text.length) {
        rx_reading_unknown(&l->reading, key, rx_value_get(map, key), names);
    }
    return 0;
}

static rx_text read_reason(loader *l, const rx_value *map) {
    rx_text reason = text_of(l, map, "reason");
    const rx_value *key = rx_value_key(map, "reason");
    rx_text whole = key ? rx_lock_uncut_reason(rx_source_file_text(l->reading.file), key, reason)
                        : (rx_text){0};
    return whole.length ? rx_text_copy(l->arena, whole) : reason;
}

static rx_decision read_decision(loader *l, const rx_value *map) {
    rx_decision_kind kind = (rx_decision_kind)choice_of(l, map, "decision", rx_decision_names);
    return (rx_decision){kind, read_reason(l, map)};
}

static rx_witnesses read_witnesses(loader *l, const rx_value *map) {
    rx_witnesses witnesses = {0};
    const char *names[RX_WITNESS_KIND_COUNT + 1] = {0};
    for (rx_witness_kind kind = 0; kind < RX_WITNESS_KIND_COUNT; kind++) {
        names[kind] = rx_witness_kind_name(kind);
        if (rx_value_get(map, names[kind])) {
            witnesses.items[witnesses.count++] = (rx_witness){kind, text_of(l, map, names[kind])};
        }
    }
    is_map_of(l, "witnesses", map, names);
    return witnesses;
}

static rx_lock_result read_result(loader *l, const rx_value *map) {
    /* The texts of most findings are not kept. */
    rx_arena *arena = l->arena;
    rx_arena scratch = {0};
    l->arena = &scratch;
    rx_lock_finding finding = {.target = required_text(l, map, "target")};
    finding.backend = text_of(l, map, "backend");
    finding.keyword = text_of(l, map, "keyword");
    rx_lock_result result = {.at = rx_text_copy(arena, text_of(l, map, "at")), .written = map};
    finding.value = text_of(l, map, "value");
    finding.verdict = required_text(l, map, "verdict");
    finding.level =
        (rx_severity)choice_of(l, map, "level", RX_NAMES("none", "note", "warning", "error"));
    finding.rules = texts_of(l, map, "rules");
    finding.witnesses = read_witnesses(l, rx_value_get(map, "witnesses"));
    result.finding = rx_lock_keep_finding(&l->findings, &finding);
    l->arena = arena;
    rx_arena_free(&scratch);
    result.decision = read_decision(l, map);
    const rx_value *previous = rx_value_get(map, "previous");
    if (is_map_of(l, "previous", previous, RX_NAMES("decision", "reason"))) {
        result.previous = read_decision(l, previous);
    }
    return result;
}

static void read_content(loader *l, const rx_value *map, rx_lock_entry *entry) {
    size_t found = 0;
    for (size_t kind = 0; rx_locked_kind_names[kind]; kind++) {
        if (rx_value_get(map, rx_locked_kind_names[kind])) {
            entry->kind = (rx_locked_kind)kind;
            entry->content = text_of(l, map, rx_locked_kind_names[kind]);
            found++;
        }
    }
    if (found != 1) {
        fail(l, map, "an entry has one key for what it locks, such as 'pattern' or 'schema'");
    }
}

static rx_lock_entry *read_entry(loader *l, const rx_value *map) {
    const char *const *keys =
        RX_NAMES("target", "backend", "keyword", "at", "value", "verdict", "level", "rules",
                 "witnesses", "decision", "reason", "previous");
    rx_lock_entry *entry = RX_NEW(l->arena, rx_lock_entry);
    read_content(l, map, entry);
    entry->id = text_of(l, map, "id");
    entry->written = map;
    entry->name = text_of(l, map, "name");
    entry->pointer = text_of(l, map, "pointer");
    entry->context = text_of(l, map, "context");
    entry->from = text_of(l, map, "from");
    entry->beside = texts_of(l, map, "beside");
    entry->accept = texts_of(l, map, "accept");
    entry->reject = texts_of(l, map, "reject");
    const rx_value *results = rx_value_get(map, "results");
    size_t count = results ? rx_value_count(results) : 0;
    entry->results.capacity = count < l->budget && !l->faults.errors.count ? count : 0;
    entry->results.items = RX_NEW_ARRAY(l->arena, rx_lock_result, entry->results.capacity);
    for (const rx_value *item;
         (item = map_item_of(l, map, "results", entry->results.count, keys));) {
        RX_PUSH(l->arena, entry->results, read_result(l, item));
    }
    return entry;
}

static rx_lock_entries read_entries(loader *l, const rx_value *map, const char *key) {
    const char *const *keys =
        RX_NAMES("id", "name", "pointer", "context", "from", "beside", "accept", "reject",
                 "results", "pattern", "expression", "request", "schema", "choice", "json_object",
                 "grammar", "structural_tag", "order");
    rx_lock_entries entries = {0};
    for (const rx_value *item; (item = map_item_of(l, map, key, entries.count, keys));) {
        RX_PUSH(l->arena, entries, read_entry(l, item));
    }
    return entries;
}

static void read_options(loader *l, const rx_value *map, rx_lock_options *options) {
    if (!is_map_of(l, "options", map,
                   RX_NAMES("paths", "to", "resolved", "from", "context", "auto-policy",
                            "tokenizer", "tool-parser", "tool-strict-level", "server-options",
                            "sdk", "pins", "config", "dialect-dirs", "exclude", "all-models"))) {
        return;
    }
    options->paths = texts_of(l, map, "paths");
    options->exclude = texts_of(l, map, "exclude");
    options->to = texts_of(l, map, "to");
    options->resolved = texts_of(l, map, "resolved");
    options->from = text_of(l, map, "from");
    options->context = text_of(l, map, "context");
    options->auto_policy = text_of(l, map, "auto-policy");
    options->tokenizer = text_of(l, map, "tokenizer");
    options->tool_parser = text_of(l, map, "tool-parser");
    options->strict_level = text_of(l, map, "tool-strict-level");
    options->server_options = text_of(l, map, "server-options");
    options->sdk = text_of(l, map, "sdk");
    options->all_models = choice_of(l, map, "all-models", RX_NAMES("false", "true"));
    options->pins = text_of(l, map, "pins");
    options->config = text_of(l, map, "config");
    options->dialect_dirs = texts_of(l, map, "dialect-dirs");
}

static void read_lists(loader *l, const rx_value *root, rx_lock *lock) {
    const rx_value *item = NULL;
    while ((item = map_item_of(l, root, "targets", lock->targets.count,
                               RX_NAMES("id", "server", "backend", "nearest")))) {
        RX_PUSH(l->arena, lock->targets,
                (rx_lock_target){required_text(l, item, "id"), text_of(l, item, "server"),
                                 text_of(l, item, "backend"), text_of(l, item, "nearest")});
    }
    lock->order.entries = read_entries(l, root, "deployment");
    rx_text_map paths = {0};
    while ((item = map_item_of(l, root, "files", lock->files.count, RX_NAMES("path", "entries")))) {
        rx_lock_file *file = RX_NEW(l->arena, rx_lock_file);
        file->written = item;
        file->path = required_text(l, item, "path");
        if (!rx_text_map_put(l->arena, &paths, file->path, NULL)) {
            fail(l, item, "this file is listed twice");
        }
        file->entries = read_entries(l, item, "entries");
        RX_PUSH(l->arena, lock->files, file);
    }
}

static void read_root(loader *l, const rx_value *root, rx_lock *lock) {
    const rx_value *version = rx_value_get(root, "format_version");
    if (!version) {
        rx_reading_error(&l->reading, 0, "this is not a whole lock: it has no 'format_version'");
    } else if (!rx_text_is(rx_value_text(version), RX_LOCK_FORMAT_VERSION)) {
        fail(l, version,
             "this rxcompat reads only format_version " RX_LOCK_FORMAT_VERSION
             "; a later format needs a later rxcompat");
    } else if (!rx_value_is_true(rx_value_get(root, RX_LOCK_END_KEY))) {
        rx_reading_error(&l->reading, rx_source_file_text(l->reading.file).length,
                         "the lock is cut short: '" RX_LOCK_END_KEY ": true' is missing");
    } else if (is_map_of(l, "lock", root,
                         RX_NAMES("format_version", "profiles", "model", "revision", "options",
                                  "targets", "deployment", "files", RX_LOCK_END_KEY))) {
        lock->written = root;
        lock->profiles = text_of(l, root, "profiles");
        lock->model = text_of(l, root, "model");
        lock->revision = text_of(l, root, "revision");
        read_options(l, rx_value_get(root, "options"), &lock->options);
        read_lists(l, root, lock);
    }
}

/* The length of `text` if there is none. */
static size_t find_conflict_marker(rx_text text) {
    for (size_t i = 0; i < text.length; i++) {
        rx_text rest = rx_text_slice(text, i, text.length);
        if (rx_text_starts_with(rest, "<<<<<<<") || rx_text_starts_with(rest, "=======") ||
            rx_text_starts_with(rest, ">>>>>>>")) {
            return i;
        }
        i += rx_text_find(rest, "\n");
    }
    return text.length;
}

static bool is_in_a_reason(rx_text text, size_t offset) {
    rx_text line = rx_lock_line_at(text, offset < text.length ? offset : text.length);
    return rx_text_starts_with(rx_lock_without_blanks(line), RX_LOCK_REASON_KEY);
}

static void read_documents(loader *l, rx_text text, rx_lock *lock) {
    rx_documents documents = rx_read_yaml(l->arena, text);
    if (documents.error) {
        rx_reading_error(&l->reading, documents.error_offset, "%s%s", documents.error,
                         is_in_a_reason(text, documents.error_offset)
                             ? "; write 'reason: |-' and put the text on the next line, indented"
                             : "");
        return;
    }
    for (size_t i = 1; i < documents.roots.count; i++) {
        if (!rx_value_is(documents.roots.items[i], RX_VALUE_NULL)) {
            fail(l, documents.roots.items[i], "a lock is one YAML document");
        }
    }
    read_root(l, documents.roots.count ? documents.roots.items[0] : NULL, lock);
}

bool rx_lock_read(rx_arena *arena, const rx_source_file *file, rx_lock *lock,
                  rx_input_error *error) {
    rx_text text = rx_source_file_text(file);
    loader l = {.arena = arena, .findings.arena = arena, .budget = text.length};
    l.reading = (rx_reading){.input = &l.faults, .file = file};
    *error = (rx_input_error){0};
    size_t marker = find_conflict_marker(text);
    if (marker < text.length) {
        rx_reading_error(&l.reading, marker,
                         "the lock has a merge conflict; keep the decisions that you want, then "
                         "run 'rxcompat lock'");
    } else {
        read_documents(&l, text, lock);
    }
    rx_lock_sort(lock);
    if (l.faults.errors.count) {
        *error = l.faults.errors.items[0];
        error->cause = rx_format(arena, "%s", error->cause);
    }
    rx_input_free(&l.faults);
    return !error->cause;
}
