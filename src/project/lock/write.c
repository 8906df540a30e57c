#include "project/lock/format.h"

#define HEADER                                                                                     \
    "# Written by 'rxcompat lock'; see rxcompat-lock(5). Edit only 'decision' and 'reason'.\n"     \
    "# A decision is one of: unreviewed, preserves, narrows on purpose,\n"                         \
    "# moved to application validation.\n"

enum { STEP = 2, PIECE_BYTES = 64 * 1024 };

typedef struct {
    rx_buffer text; /* that has not been passed on */
    rx_text_sink *sink;
    void *context;
    bool has_long_quote;
} output;

/* A map that is being written. */
typedef struct {
    output *out;
    size_t indent;
    bool needs_dash; /* it is an item of a list, and has no member yet */
} map;

static void pass_on(output *out) {
    out->sink(out->context, rx_buffer_text(&out->text));
    out->text.length = 0;
}

static void start_line(const map *m) {
    if (m->out->text.length > PIECE_BYTES) {
        pass_on(m->out);
    }
    rx_lock_indent(&m->out->text, m->indent - (m->needs_dash ? STEP : 0));
    rx_buffer_add_string(&m->out->text, m->needs_dash ? "- " : "");
}

static void start_member(map *m, const char *key) {
    start_line(m);
    rx_buffer_add_string(&m->out->text, key);
    rx_buffer_add_byte(&m->out->text, ':');
    m->needs_dash = false;
}

static void write_text(output *out, rx_text text, size_t indent) {
    size_t start = out->text.length;
    rx_lock_write_text(&out->text, text, indent);
    out->has_long_quote |= out->text.length - start > RX_LOCK_SAFE_MARKS;
}

static void write_member(map *m, const char *key, rx_text value) {
    start_member(m, key);
    rx_buffer_add_byte(&m->out->text, ' ');
    write_text(m->out, value, m->indent + STEP);
}

/* A schema may be most of the lock, and so is passed on line by line. */
static void write_content(map *m, const rx_lock_entry *entry) {
    const char *key = rx_locked_kind_names[entry->kind];
    rx_text rest = entry->content;
    if (!rx_locked_is_json(entry->kind) || !rx_lock_is_json_block(rest)) {
        write_member(m, key, rest);
        return;
    }
    start_member(m, key);
    rx_buffer_add_string(&m->out->text, " |-\n");
    while (rest.length) {
        size_t end = rx_text_find(rest, "\n");
        start_line(&(map){m->out, m->indent + STEP, false});
        rx_lock_write_json_line(&m->out->text, rx_text_slice(rest, 0, end));
        rest = rx_text_slice(rest, end + (end < rest.length), rest.length);
    }
}

static void write_if_any(map *m, const char *key, rx_text value) {
    if (value.length) {
        write_member(m, key, value);
    }
}

static map start_map(map *m, const char *key) {
    start_member(m, key);
    rx_buffer_add_byte(&m->out->text, '\n');
    return (map){m->out, m->indent + STEP, false};
}

/* For the item `index` of the list `key`. */
static map start_item(map *m, const char *key, size_t index) {
    if (!index) {
        start_map(m, key);
    }
    return (map){m->out, m->indent + STEP + STEP, true};
}

static void write_texts(map *m, const char *key, const rx_texts *texts) {
    for (size_t i = 0; i < texts->count; i++) {
        map item = start_item(m, key, i);
        start_line(&item);
        write_text(m->out, texts->items[i], item.indent);
    }
}

static void write_decision(map *m, rx_decision decision) {
    write_member(m, "decision", rx_text_of(rx_decision_names[decision.kind]));
    write_member(m, "reason", decision.reason);
}

static void write_result(map m, const rx_lock_result *result) {
    write_member(&m, "target", result->finding->target);
    write_if_any(&m, "backend", result->finding->backend);
    write_if_any(&m, "keyword", result->finding->keyword);
    write_if_any(&m, "at", result->at);
    write_if_any(&m, "value", result->finding->value);
    write_member(&m, "verdict", result->finding->verdict);
    if (rx_lock_is_difference(result)) {
        write_member(&m, "level", rx_text_of(rx_severity_name(result->finding->level)));
    }
    write_texts(&m, "rules", &result->finding->rules);
    if (result->finding->witnesses.count) {
        map witnesses = start_map(&m, "witnesses");
        for (size_t i = 0; i < result->finding->witnesses.count; i++) {
            const rx_witness *witness = &result->finding->witnesses.items[i];
            write_member(&witnesses, rx_witness_kind_name(witness->kind), witness->text);
        }
    }
    if (rx_lock_is_difference(result) || rx_decision_is_made(result->decision)) {
        write_decision(&m, result->decision);
    }
    if (rx_decision_is_made(result->previous)) {
        map previous = start_map(&m, "previous");
        write_decision(&previous, result->previous);
    }
}

static void write_entries(map *parent, const char *key, const rx_lock_entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const rx_lock_entry *entry = entries->items[i];
        map m = start_item(parent, key, i);
        write_if_any(&m, "id", entry->id);
        write_if_any(&m, "name", entry->name);
        write_if_any(&m, "pointer", entry->pointer);
        write_content(&m, entry);
        write_if_any(&m, "context", entry->context);
        write_if_any(&m, "from", entry->from);
        write_texts(&m, "beside", &entry->beside);
        write_texts(&m, "accept", &entry->accept);
        write_texts(&m, "reject", &entry->reject);
        for (size_t j = 0; j < entry->results.count; j++) {
            write_result(start_item(&m, "results", j), &entry->results.items[j]);
        }
    }
}

static void write_options(map m, const rx_lock_options *options) {
    write_texts(&m, "paths", &options->paths);
    write_texts(&m, "exclude", &options->exclude);
    write_texts(&m, "to", &options->to);
    write_texts(&m, "resolved", &options->resolved);
    write_if_any(&m, "from", options->from);
    write_if_any(&m, "context", options->context);
    write_if_any(&m, "auto-policy", options->auto_policy);
    write_if_any(&m, "tokenizer", options->tokenizer);
    write_if_any(&m, "tool-parser", options->tool_parser);
    write_if_any(&m, "tool-strict-level", options->strict_level);
    write_if_any(&m, "server-options", options->server_options);
    write_if_any(&m, "sdk", options->sdk);
    write_if_any(&m, "all-models", rx_text_of(options->all_models ? "true" : ""));
    write_if_any(&m, "pins", options->pins);
    write_if_any(&m, "config", options->config);
    write_texts(&m, "dialect-dirs", &options->dialect_dirs);
}

static void write_target(map m, const rx_lock_target *target) {
    write_member(&m, "id", target->id);
    write_if_any(&m, "server", target->server);
    write_if_any(&m, "backend", target->backend);
    write_if_any(&m, "nearest", target->nearest);
}

bool rx_lock_write_to(rx_text_sink *sink, void *context, const rx_lock *lock) {
    output out = {.sink = sink, .context = context};
    map root = {.out = &out};
    rx_buffer_add_string(&out.text, HEADER "format_version: " RX_LOCK_FORMAT_VERSION "\n");
    write_if_any(&root, "profiles", lock->profiles);
    write_if_any(&root, "model", lock->model);
    write_if_any(&root, "revision", lock->revision);
    write_options(start_map(&root, "options"), &lock->options);
    for (size_t i = 0; i < lock->targets.count; i++) {
        write_target(start_item(&root, "targets", i), &lock->targets.items[i]);
    }
    write_entries(&root, "deployment", &lock->order.entries);
    for (size_t i = 0; i < lock->files.count; i++) {
        map file = start_item(&root, "files", i);
        write_member(&file, "path", lock->files.items[i]->path);
        write_entries(&file, "entries", &lock->files.items[i]->entries);
    }
    rx_buffer_add_string(&out.text, RX_LOCK_END_KEY ": true\n");
    pass_on(&out);
    rx_buffer_free(&out.text);
    return !out.has_long_quote;
}

static void count_bytes(void *count, rx_text piece) {
    *(size_t *)count += piece.length;
}

static void copy_bytes(void *end, rx_text piece) {
    memcpy(*(char **)end, piece.data, piece.length);
    *(char **)end += piece.length;
}

size_t rx_lock_length(const rx_lock *lock, bool *is_safe) {
    size_t length = 0;
    *is_safe = rx_lock_write_to(count_bytes, &length, lock) && length <= RX_MAX_FILE_BYTES;
    return length;
}

rx_text rx_lock_write(rx_arena *arena, const rx_lock *lock) {
    size_t length = rx_lock_length(lock, &(bool){false});
    char *end = RX_NEW_ARRAY(arena, char, length + 1);
    rx_text text = {end, length};
    rx_lock_write_to(copy_bytes, (void *)&end, lock);
    return text;
}
