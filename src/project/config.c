#include "project/config.h"

#include "base/limits.h"
#include "document/document.h"
#include "extract/reader.h"
#include "project/filesystem/path.h"
#include "project/pins.h"

#define FORMAT_VERSION "1"
#define SETTING_KEYS                                                                               \
    "targets", "source", "rules", "fail-on", "auto-policy", "tokenizer", "tool-parser",            \
        "tool-strict-level", "server-options", "sdk", "all-models"

typedef struct {
    rx_reading reading;
    rx_arena *arena;
    rx_config *config;
} loader;

typedef RX_VECTOR(const rx_value *) strings;

/* The member `key` if it is of `kind`. One that is left empty is as good as absent. */
static const rx_value *member(loader *l, const rx_value *map, const char *key, rx_value_kind kind) {
    const rx_value *value = rx_value_get(map, key);
    bool is_absent = !value || rx_value_is(value, RX_VALUE_NULL);
    return !is_absent && rx_reading_expect(&l->reading, key, value, kind) ? value : NULL;
}

/* A list of strings, or one alone. */
static strings strings_of(loader *l, const rx_value *map, const char *key) {
    strings found = {0};
    const rx_value *one = rx_value_get(map, key);
    if (rx_value_is(one, RX_VALUE_STRING)) {
        RX_PUSH(l->arena, found, one);
        return found;
    }
    const rx_value *list = member(l, map, key, RX_VALUE_LIST);
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        const rx_value *item = rx_value_at(list, i);
        if (rx_reading_expect(&l->reading, rx_format(l->arena, "%s[]", key), item,
                              RX_VALUE_STRING)) {
            RX_PUSH(l->arena, found, item);
        }
    }
    return found;
}

static const char *string_of(loader *l, const rx_value *value) {
    return rx_text_copy(l->arena, rx_value_text(value)).data;
}

static rx_globs read_globs(loader *l, const rx_value *map, const char *key) {
    rx_globs globs = {0};
    strings lines = strings_of(l, map, key);
    for (size_t i = 0; i < lines.count; i++) {
        rx_globs_add_path(l->arena, &globs, rx_value_text(lines.items[i]));
    }
    return globs;
}

/* `value` may be NULL. */
static rx_choice read_choice(loader *l, const char *what, const rx_value *value,
                             const char *const *names) {
    rx_choice choice = value ? rx_choice_named(names, rx_value_text(value)) : (rx_choice){0};
    if (value && !choice.is_set) {
        rx_reading_unknown(&l->reading, what, value, names);
    }
    return choice;
}

/* `none` is the word for RX_SEVERITY_NONE. */
static rx_level_choice read_level(loader *l, const rx_value *value, const char *none) {
    rx_choice choice = read_choice(l, "level", value, RX_NAMES(none, "note", "warning", "error"));
    return (rx_level_choice){choice.is_set, (rx_severity)choice.index};
}

static void read_rules(loader *l, const rx_value *rules, rx_settings *settings) {
    for (size_t i = 0; rules && i < rx_value_count(rules); i++) {
        const rx_value *name = rx_value_key_at(rules, i);
        const rx_rule *rule = rx_rule_find(rx_value_text(name));
        if (!rule) {
            rx_reading_error(&l->reading, rx_value_offset(name), "%s",
                             rx_unknown_rule_message(l->arena, rx_value_text(name)));
        } else if (settings->rules[rx_rule_id_of(rule)].is_set) {
            rx_reading_error(&l->reading, rx_value_offset(name), "'%s' is given twice", rule->name);
        } else {
            settings->rules[rx_rule_id_of(rule)] = read_level(l, rx_value_at(rules, i), "off");
        }
    }
}

static void read_targets(loader *l, const rx_value *map, rx_settings *settings) {
    const rx_value *given = rx_value_get(map, "targets");
    if (rx_value_is(given, RX_VALUE_LIST) && !rx_value_count(given)) {
        rx_reading_error(&l->reading, rx_value_offset(given),
                         "'targets' is empty; to check nothing, use 'exclude'");
    }
    strings names = strings_of(l, map, "targets");
    for (size_t i = 0; i < names.count; i++) {
        const char *error = rx_finder_find_list(l->config->finder, string_of(l, names.items[i]),
                                                &settings->targets);
        if (error) {
            rx_reading_error(&l->reading, rx_value_offset(names.items[i]), "%s", error);
        }
    }
}

/* Whether the targets of a file can be started so is known only once all settings are. */
static void read_server_settings(loader *l, const rx_value *map, rx_settings *settings) {
    const rx_value *parser = member(l, map, "tool-parser", RX_VALUE_STRING);
    settings->tool_parser = parser ? string_of(l, parser) : NULL;
    settings->strict_level =
        read_choice(l, "tool-strict-level", member(l, map, "tool-strict-level", RX_VALUE_STRING),
                    rx_strict_level_choices);
    settings->sdk = read_choice(l, "sdk", member(l, map, "sdk", RX_VALUE_STRING), rx_sdk_choices);
    strings options = strings_of(l, map, "server-options");
    rx_buffer list = {0};
    for (size_t i = 0; i < options.count; i++) {
        rx_buffer_format(&list, "%s%s", i ? "," : "", string_of(l, options.items[i]));
    }
    if (options.count || rx_value_is(rx_value_get(map, "server-options"), RX_VALUE_LIST)) {
        settings->server_options = rx_buffer_finish(&list, l->arena).data;
    }
}

static void read_settings(loader *l, const rx_value *map, rx_settings *settings) {
    read_targets(l, map, settings);
    read_server_settings(l, map, settings);
    settings->auto_policy = read_choice(
        l, "auto-policy", member(l, map, "auto-policy", RX_VALUE_STRING), rx_auto_policy_choices);
    settings->tokenizer = read_choice(l, "tokenizer", member(l, map, "tokenizer", RX_VALUE_STRING),
                                      rx_tokenizer_choices);
    const rx_value *all_models = member(l, map, "all-models", RX_VALUE_BOOLEAN);
    settings->all_models = (rx_choice){all_models != NULL, rx_value_is_true(all_models)};
    const rx_value *source = member(l, map, "source", RX_VALUE_STRING);
    const char *error = NULL;
    if (source) {
        settings->source = rx_finder_find(l->config->finder, rx_value_text(source), &error);
    }
    if (error) {
        rx_reading_error(&l->reading, rx_value_offset(source), "%s", error);
    }
    read_rules(l, member(l, map, "rules", RX_VALUE_MAP), settings);
    settings->fail_on = read_level(l, member(l, map, "fail-on", RX_VALUE_STRING), "never");
}

static void read_override(loader *l, const rx_value *item) {
    if (!rx_reading_expect(&l->reading, "overrides[]", item, RX_VALUE_MAP) ||
        !rx_reading_check_keys(&l->reading, item, RX_NAMES("paths", SETTING_KEYS))) {
        return;
    }
    rx_override override = {.paths = read_globs(l, item, "paths")};
    if (!override.paths.count) {
        rx_reading_error(&l->reading, rx_value_offset(item), "this override has no 'paths'");
    }
    read_settings(l, item, &override.settings);
    RX_PUSH(l->arena, l->config->overrides, override);
}

/* Those of --dialect-dir are loaded last, so that they win, as --pins does. */
static bool load_profiles(loader *l, const rx_value *root, const rx_project_options *options) {
    strings named = strings_of(l, root, "dialect-dirs");
    const rx_value *pins = member(l, root, "pins", RX_VALUE_STRING);
    if (!named.count && (!pins || options->pins)) {
        return true;
    }
    RX_VECTOR(const char *) all = {0};
    for (size_t i = 0; i < named.count; i++) {
        RX_PUSH(l->arena, all,
                rx_path_join(l->arena, l->config->directory, string_of(l, named.items[i])));
    }
    for (size_t i = 0; i < options->dialect_directories.count; i++) {
        RX_PUSH(l->arena, all, options->dialect_directories.items[i]);
    }
    rx_dialect_finder *finder = RX_NEW(l->arena, rx_dialect_finder);
    *finder = (rx_dialect_finder){.arena = l->arena, .notices = l->config->finder->notices};
    const char *own_pins =
        pins ? rx_path_join(l->arena, l->config->directory, string_of(l, pins)) : NULL;
    const char *error =
        rx_open_finder(finder, all.items, all.count, options->pins ? options->pins : own_pins);
    if (error) {
        const rx_value *cause = !finder->registry && named.count ? named.items[0] : pins;
        rx_reading_error(&l->reading, rx_value_offset(cause ? cause : root), "%s", error);
        return false;
    }
    l->config->finder = finder;
    return true;
}

/* A revision may look like a number. */
static const char *read_name(loader *l, const rx_value *root, const char *key) {
    const rx_value *value = rx_value_get(root, key);
    value = rx_value_is(value, RX_VALUE_NUMBER) ? value : member(l, root, key, RX_VALUE_STRING);
    return value ? string_of(l, value) : NULL;
}

static void read_include(loader *l, const rx_value *root) {
    const rx_source_file *file = l->reading.file;
    l->config->include = read_globs(l, root, "include");
    if (l->config->include.count) {
        size_t offset = rx_value_offset(rx_value_get(root, "include"));
        l->config->include_place = (rx_input_error){
            .path = rx_source_file_name(file), .position = rx_source_file_position(file, offset)};
    }
}

/* Takes the values within `value` from `*left`. False once there are more. */
static bool fits(const rx_value *value, size_t *left) {
    bool has_room = rx_value_count(value) <= *left;
    *left -= has_room ? rx_value_count(value) : 0;
    for (size_t i = 0; has_room && i < rx_value_count(value); i++) {
        has_room = fits(rx_value_at(value, i), left);
    }
    return has_room;
}

static void read_root(loader *l, const rx_value *root, const rx_project_options *options) {
    size_t left = RX_MAX_CONFIG_VALUES;
    for (size_t i = 0; rx_value_is(root, RX_VALUE_MAP) && i < rx_value_count(root); i++) {
        if (left-- == 0 || !fits(rx_value_at(root, i), &left)) {
            rx_reading_error(&l->reading, rx_value_offset(rx_value_key_at(root, i)),
                             "this brings the file to more than %d values, which is the limit",
                             RX_MAX_CONFIG_VALUES);
            return;
        }
    }
    const rx_value *version = rx_value_get(root, "format_version");
    if (version && !rx_text_is(rx_value_text(version), FORMAT_VERSION)) {
        rx_reading_error(&l->reading, rx_value_offset(version),
                         "this rxcompat reads only format_version " FORMAT_VERSION
                         "; a later format needs a later rxcompat");
        return;
    }
    rx_reading_check_keys(&l->reading, root,
                          RX_NAMES(SETTING_KEYS, "include", "exclude", "dialect-dirs", "pins",
                                   "overrides", "model", "revision", "lock", "format_version"));
    if (!load_profiles(l, root, options)) {
        return;
    }
    const char *lock = read_name(l, root, "lock");
    l->config->lock = lock ? rx_path_join(l->arena, l->config->directory, lock) : NULL;
    l->config->model = read_name(l, root, "model");
    l->config->revision = read_name(l, root, "revision");
    read_include(l, root);
    l->config->exclude = read_globs(l, root, "exclude");
    read_settings(l, root, &l->config->settings);
    const rx_value *overrides = member(l, root, "overrides", RX_VALUE_LIST);
    for (size_t i = 0; overrides && i < rx_value_count(overrides); i++) {
        read_override(l, rx_value_at(overrides, i));
    }
}

static void read_file(loader *l, const rx_project_options *options) {
    rx_documents documents = rx_read_yaml(l->arena, rx_source_file_text(l->reading.file));
    if (documents.error) {
        rx_reading_error(&l->reading, documents.error_offset, "%s", documents.error);
        return;
    }
    bool has_read = false;
    for (size_t i = 0; i < documents.roots.count; i++) {
        const rx_value *root = documents.roots.items[i];
        if (rx_value_is(root, RX_VALUE_MAP) && !has_read) {
            read_root(l, root, options);
            has_read = true;
        } else if (!rx_value_is(root, RX_VALUE_NULL)) {
            rx_reading_error(&l->reading, rx_value_offset(root),
                             "a configuration is one map, with keys such as 'targets'");
        }
    }
}

bool rx_config_read(rx_config *config, const char *path, const rx_project_options *options,
                    rx_log *log) {
    loader l = {.arena = config->finder->arena, .config = config};
    rx_input faults = {0};
    rx_input_error error;
    l.reading = (rx_reading){.input = &faults, .file = rx_source_file_load(l.arena, path, &error)};
    config->directory = rx_path_parent(l.arena, rx_path_absolute(l.arena, path));
    if (!l.reading.file) {
        rx_log_error(log, error);
        return false;
    }
    read_file(&l, options);
    bool is_valid = !faults.errors.count;
    for (size_t i = 0; i < faults.errors.count; i++) {
        rx_log_error(log, faults.errors.items[i]);
    }
    rx_input_free(&faults);
    return is_valid;
}

void rx_apply_configured_level(const rx_settings *settings, rx_finding *finding) {
    rx_level_choice choice = settings->rules[rx_rule_id_of(finding->rule)];
    if (choice.is_set) {
        finding->severity = choice.level;
        finding->suppression = choice.level ? RX_NOT_SUPPRESSED : RX_SUPPRESSED_BY_CONFIG;
    }
}

bool rx_level_fails(const rx_settings *settings, rx_severity level) {
    return settings->fail_on.level != RX_SEVERITY_NONE && level >= settings->fail_on.level;
}
