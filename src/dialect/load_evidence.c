/* Reads the sources of a profile that rests on documents, and makes a dialect for each mode. */
#include <ctype.h>
#include <string.h>

#include "dialect/loader.h"

const char rx_mode_names[] = "answer tool json openapi strict loose";

static const rx_field source_fields[] = {
    RX_FIELD(rx_source, kind, CHOICE, "documentation sdk report"),
    RX_FIELD(rx_source, title, STRING, NULL),
    RX_FIELD(rx_source, url, STRING, NULL),
    RX_FIELD(rx_source, date, STRING, NULL),
    {0},
};

static const rx_field limit_fields[] = {
    RX_FIELD(rx_limit, of, CHOICE,
             "properties enum-values characters optional unions depth enum-characters "
             "property-name root-property-name recursion required-recursion invalid-value tools "
             "strict-tools tool-name answer-name repeated-tool-name"),
    RX_FIELD(rx_limit, max, NUMBER, NULL),
    RX_FIELD(rx_limit, above, NUMBER, NULL),
    RX_FIELD(rx_limit, characters, STRING, NULL),
    RX_FIELD(rx_limit, first, STRING, NULL),
    RX_FIELD(rx_limit, per, CHOICE, "schema request"),
    RX_FIELD(rx_limit, only, CHOICES, rx_mode_names),
    RX_FIELD(rx_limit, apis, CHOICES, rx_api_names),
    RX_OTHER_FIELD("source"),
    {0},
};

/* A year, which a month and then a day may follow. */
static bool is_date(const char *text) {
    static const char form[] = "0000-00-00";
    size_t i = 0;
    while (form[i] && (form[i] == '-' ? text[i] == '-' : isdigit((unsigned char)text[i]))) {
        i++;
    }
    return !text[i] && form[i] != '0';
}

void rx_load_sources(rx_loader *loader, const rx_value *map, rx_dialect_info *info) {
    RX_OWN(loader->arena, info->sources);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const rx_value *value = rx_value_at(map, i);
        const char *name = rx_load_key(loader, map, i);
        size_t at = 0;
        RX_FIND_OR_ADD(loader->arena, info->sources, rx_source, name, at);
        rx_source *source = &info->sources.items[at];
        rx_load_fields(loader, value, source_fields, source);
        if (!source->title || !source->url || !source->date || !is_date(source->date)) {
            rx_load_fail(loader, value,
                         "a source needs a 'title', a 'url' and a 'date' such as 2026-12-31");
        }
    }
}

const rx_sources *rx_load_citation(rx_loader *loader, const rx_value *map,
                                   const rx_dialect_info *info) {
    const rx_value *value = rx_value_get(map, "source");
    rx_text rest = value ? rx_load_text(loader, value) : rx_text_of("");
    rx_sources cited = {0};
    for (rx_text name = rx_load_word(&rest); name.length; name = rx_load_word(&rest)) {
        size_t at = 0;
        while (at < info->sources.count && !rx_text_is(name, info->sources.items[at].name)) {
            at++;
        }
        if (at == info->sources.count) {
            rx_load_fail(loader, value, "'%.*s' is not among the 'sources'", RX_TEXT_ARGS(name));
        }
        RX_PUSH(loader->arena, cited, info->sources.items[at]);
    }
    if (!cited.count && info->evidence == RX_EVIDENCE_DOCUMENTS) {
        rx_load_fail(loader, map, "with 'evidence: documents', this needs a 'source'");
    }
    return cited.count ? rx_arena_copy(loader->arena, &cited, 1, sizeof cited) : NULL;
}

void rx_load_limits(rx_loader *loader, const rx_value *map, const rx_dialect_info *info,
                    rx_limits *limits) {
    RX_OWN(loader->arena, *limits);
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        const rx_value *value = rx_value_at(map, i);
        const char *name = rx_load_key(loader, map, i);
        size_t at = 0;
        RX_FIND_OR_ADD(loader->arena, *limits, rx_limit, name, at);
        if (rx_value_is(value, RX_VALUE_NULL)) {
            RX_REMOVE(*limits, at);
            continue;
        }
        rx_limit *limit = &limits->items[at];
        *limit = (rx_limit){.name = name};
        rx_load_fields(loader, value, limit_fields, limit);
        limit->sources = rx_load_citation(loader, value, info);
        bool counts_nothing =
            limit->of == RX_LIMIT_RECURSION || limit->of == RX_LIMIT_REQUIRED_RECURSION ||
            limit->of == RX_LIMIT_INVALID_VALUE || limit->of == RX_LIMIT_REPEATED_TOOL_NAME;
        if (!rx_value_get(value, "of") ||
            !(counts_nothing || limit->characters || rx_value_get(value, "max"))) {
            rx_load_fail(loader, value, "a limit needs 'of', and 'max' or 'characters'");
        }
        if (limit->per == RX_PER_REQUEST && limit->of >= RX_LIMIT_DEPTH) {
            rx_load_fail(loader, value, "only a sum over a schema can be taken per request");
        }
    }
}

/* `from` may be NULL. */
static void add_rules(rx_arena *arena, const rx_keyword_rules *from, rx_mode mode,
                      rx_keyword_rules *rules) {
    for (size_t i = 0; from && i < from->cases.count; i++) {
        if (rx_applies_in(from->cases.items[i].only, mode)) {
            RX_PUSH(arena, rules->cases, from->cases.items[i]);
        }
    }
    for (size_t i = 0; from && i < from->limits.count; i++) {
        if (rx_applies_in(from->limits.items[i].only, mode)) {
            RX_PUSH(arena, rules->limits, from->limits.items[i]);
        }
    }
}

static const rx_keyword_rules *rules_in(rx_arena *arena, const rx_service *service, rx_mode mode) {
    const rx_keyword_rules *own =
        mode & RX_MODE_LOOSE ? service->loose_keywords : service->keywords;
    rx_keyword_rules *rules = RX_NEW(arena, rx_keyword_rules);
    *rules = own ? *own : *rules;
    memset(&rules->cases, 0, sizeof rules->cases);
    rules->limits = (rx_limits){0};
    rules->only_refuses = mode & RX_MODE_LOOSE;
    if (rules->only_refuses) {
        rules->unsatisfiable = RX_UNSATISFIABLE_TAKEN;
    }
    add_rules(arena, service->loose_keywords, mode, rules);
    add_rules(arena, rules->only_refuses ? NULL : service->keywords, mode, rules);
    return rules;
}

void rx_load_modes(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    if (dialect->info.evidence != RX_EVIDENCE_DOCUMENTS) {
        rx_refuse_keys(loader, root, RX_NAMES("loose_keywords", "loose_contexts"));
        return;
    }
    rx_service *service = RX_NEW(loader->arena, rx_service);
    *service = dialect->service ? *dialect->service : *service;
    service->keywords = dialect->keywords;
    if (!dialect->hosting || !service->keywords) {
        rx_load_fail(loader, root,
                     "'evidence: documents' needs a backend's 'server' and 'keywords'");
    }
    rx_load_keywords(loader, rx_value_get(root, "loose_keywords"), &dialect->info,
                     &service->loose_keywords);
    rx_load_loose_contexts(loader, root, dialect, service->loose_contexts);
    dialect->service = service;
    dialect->keywords = rules_in(loader->arena, service, 0);
    service->modes[0] = dialect;
    for (rx_mode mode = 1; mode < RX_MODE_COUNT; mode++) {
        rx_dialect *variant = rx_arena_copy(loader->arena, dialect, 1, sizeof *dialect);
        variant->mode = mode;
        variant->keywords = rules_in(loader->arena, service, mode);
        if (mode & RX_MODE_LOOSE) {
            memcpy(variant->contexts, service->loose_contexts, sizeof variant->contexts);
        }
        rx_hosting hosting = *dialect->hosting;
        hosting.backends = &service->modes[mode];
        variant->hosting = rx_arena_copy(loader->arena, &hosting, 1, sizeof hosting);
        service->modes[mode] = variant;
    }
}
