#include "base/text_map.h"
#include "document/document.h"
#include "project/options.h"
#include "verify/replay/record.h"

/* Keeps the first fault. After one, what is read is harmless and unused. */
typedef struct {
    rx_arena *arena;
    const rx_source_file *file;
    const char *error;
} loader;

static void fail(loader *r, size_t offset, const char *cause) {
    rx_input_error error = {rx_source_file_name(r->file), rx_source_file_position(r->file, offset),
                            cause};
    r->error = r->error ? r->error : rx_input_error_text(r->arena, &error);
}

static void fail_member(loader *r, const rx_value *map, const char *key, const char *wanted) {
    const rx_value *value = rx_value_get(map, key);
    if (map) {
        fail(r, rx_value_offset(value ? value : map),
             rx_format(r->arena, "damaged, or not a saved run: \"%s\" must be %s", key, wanted));
    }
}

static const rx_value *required(loader *r, const rx_value *map, const char *key,
                                rx_value_kind kind) {
    const rx_value *value = rx_value_get(map, key);
    if (rx_value_is(value, kind)) {
        return value;
    }
    fail_member(r, map, key, rx_value_kind_name(kind));
    return NULL;
}

static const rx_value *optional(loader *r, const rx_value *map, const char *key,
                                rx_value_kind kind) {
    const rx_value *value = rx_value_get(map, key);
    return !value || rx_value_is(value, RX_VALUE_NULL) ? NULL : required(r, map, key, kind);
}

static rx_text text_of(loader *r, const rx_value *value) {
    return value ? rx_text_copy(r->arena, rx_value_text(value)) : (rx_text){0};
}

static const char *string(loader *r, const rx_value *map, const char *key) {
    return text_of(r, required(r, map, key, RX_VALUE_STRING)).data;
}

static rx_text any_text(loader *r, const rx_value *map, const char *key) {
    return text_of(r, optional(r, map, key, RX_VALUE_STRING));
}

static size_t count(loader *r, const rx_value *map, const char *key) {
    const rx_value *value = optional(r, map, key, RX_VALUE_NUMBER);
    uint32_t number = 0;
    if (value && !rx_value_uint32(value, &number)) {
        fail_member(r, map, key, "a whole number");
    }
    return number;
}

static size_t required_count(loader *r, const rx_value *map, const char *key) {
    return required(r, map, key, RX_VALUE_NUMBER) ? count(r, map, key) : 0;
}

static rx_fact fact(loader *r, const rx_value *map, const char *key) {
    const rx_value *value = optional(r, map, key, RX_VALUE_BOOLEAN);
    return value ? rx_fact_of(rx_value_is_true(value)) : RX_FACT_UNKNOWN;
}

static size_t choice(loader *r, const rx_value *map, const char *key, const char *const *names) {
    const rx_value *value = required(r, map, key, RX_VALUE_STRING);
    rx_choice found = value ? rx_choice_named(names, rx_value_text(value)) : (rx_choice){0};
    if (!found.is_set) {
        fail_member(r, map, key, "one of the words in rxcompat-replay(1)");
    }
    return found.index;
}

static rx_trial read_trial(loader *r, const rx_value *map) {
    rx_trial trial = {.ask = (rx_trial_kind)choice(r, map, "name", rx_trial_kind_names)};
    trial.outcome = (rx_trial_outcome)choice(r, map, "outcome", rx_trial_outcome_names);
    trial.accepted = fact(r, map, "accepted");
    trial.completed = fact(r, map, "completed");
    trial.valid = fact(r, map, "valid");
    trial.appeared = fact(r, map, "appeared");
    trial.status = count(r, map, "status");
    trial.message = any_text(r, map, "message").data;
    if (trial.ask > RX_ASK_LONG) {
        trial.witness = text_of(r, required(r, map, "witness", RX_VALUE_STRING));
    }
    return trial;
}

static rx_replayed read_subject(loader *r, const rx_value *map) {
    const char *kinds[RX_CONSTRAINT_STRUCTURAL_TAG + 2] = {0};
    for (rx_constraint_kind kind = 0; kind <= RX_CONSTRAINT_STRUCTURAL_TAG; kind++) {
        kinds[kind] = rx_constraint_kind_name(kind);
    }
    rx_replayed subject = {.file = string(r, map, "file")};
    subject.id = any_text(r, map, "id").data;
    subject.position.line = count(r, map, "line");
    subject.position.column = count(r, map, "column");
    subject.pointer = string(r, map, "pointer");
    subject.kind = (rx_constraint_kind)choice(r, map, "kind", kinds);
    subject.content = any_text(r, map, "content");
    subject.skipped = any_text(r, map, "skipped").data;
    const rx_value *trials = required(r, map, "trials", RX_VALUE_LIST);
    rx_text_map witnesses[RX_ASK_COUNT] = {0};
    for (size_t i = 0; !r->error && i < rx_value_count(trials); i++) {
        rx_trial trial = read_trial(r, rx_value_at(trials, i));
        rx_text witness = trial.witness.data ? trial.witness : rx_text_of("");
        if (!rx_text_map_put(r->arena, &witnesses[trial.ask], witness, NULL)) {
            fail(r, rx_value_offset(rx_value_at(trials, i)), "damaged: this trial is listed twice");
        }
        RX_PUSH(r->arena, subject.trials, trial);
    }
    return subject;
}

static void read_run(loader *r, const rx_value *root, rx_record *record) {
    size_t format = count(r, root, "format_version");
    if (format > RX_RECORD_FORMAT) {
        fail(r, rx_value_offset(rx_value_get(root, "format_version")),
             rx_format(r->arena,
                       "saved in format %zu by a newer rxcompat; this one reads format %d", format,
                       RX_RECORD_FORMAT));
    } else if (!format) {
        fail_member(r, root, "format_version", "1");
    }
    record->is_whole = rx_value_is_true(required(r, root, "whole", RX_VALUE_BOOLEAN));
    const rx_value *server = required(r, root, "server", RX_VALUE_MAP);
    record->url = string(r, server, "url");
    record->server_name = any_text(r, server, "name").data;
    record->server_version = any_text(r, server, "version").data;
    record->server_owner = any_text(r, server, "owner").data;
    record->model = string(r, root, "model");
    record->revision = any_text(r, root, "revision").data;
    const rx_value *settings = required(r, root, "settings", RX_VALUE_MAP);
    record->streams = fact(r, settings, "stream") == RX_FACT_YES;
    record->max_tokens = required_count(r, settings, "max_tokens");
    record->omits_seed = rx_value_is(rx_value_get(settings, "seed"), RX_VALUE_NULL);
    record->seed = record->omits_seed ? 0 : required_count(r, settings, "seed");
    record->validate = any_text(r, settings, "validate").data;
    record->extra_body = any_text(r, settings, "extra_body").data;
    rx_value_number(required(r, settings, "timeout", RX_VALUE_NUMBER), &record->seconds);
    const rx_value *subjects = required(r, root, "constraints", RX_VALUE_LIST);
    for (size_t i = 0; !r->error && i < rx_value_count(subjects); i++) {
        RX_PUSH(r->arena, record->subjects, read_subject(r, rx_value_at(subjects, i)));
    }
}

const char *rx_read_record(rx_arena *arena, const char *path, rx_record *record) {
    loader r = {.arena = arena};
    *record = (rx_record){0};
    r.file = rx_source_file_read(arena, path, &r.error);
    if (!r.file) {
        return r.error;
    }
    rx_documents read = rx_read_json(arena, rx_source_file_text(r.file));
    if (read.error || read.roots.count != 1) {
        fail(&r, read.error ? read.error_offset : 0,
             rx_format(arena, "damaged, or not a saved run: %s",
                       read.error ? read.error : "it must hold one JSON object"));
    } else {
        read_run(&r, read.roots.items[0], record);
    }
    return r.error;
}
