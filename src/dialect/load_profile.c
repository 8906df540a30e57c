/* Reads the top level of a profile: who it is, what it builds on, and its contexts. */
#include <string.h>

#include "dialect/loader.h"

enum { FORMAT_VERSION = 1 };

static const rx_field profile_fields[] = {
    RX_OTHER_FIELD("format_version"),
    {"name", RX_FIELD_STRING, offsetof(rx_dialect, info.name), NULL},
    {"version", RX_FIELD_STRING, offsetof(rx_dialect, info.version), NULL},
    {"kind", RX_FIELD_CHOICE, offsetof(rx_dialect, kind), "source backend server"},
    {"aliases", RX_FIELD_STRINGS, offsetof(rx_dialect, info.aliases), NULL},
    {"pinned_by", RX_FIELD_STRINGS, offsetof(rx_dialect, info.pinned_by), NULL},
    {"description", RX_FIELD_STRING, offsetof(rx_dialect, info.description), NULL},
    {"measured_on", RX_FIELD_STRING, offsetof(rx_dialect, info.measured_on), NULL},
    {"evidence", RX_FIELD_CHOICE, offsetof(rx_dialect, info.evidence), "measured documents"},
    RX_OTHER_FIELD("sources"),
    RX_OTHER_FIELD("loose_keywords"),
    RX_OTHER_FIELD("loose_contexts"),
    RX_OTHER_FIELD("extends"),
    RX_OTHER_FIELD("readers"),
    RX_OTHER_FIELD("contexts"),
    RX_OTHER_FIELD("server"),
    RX_OTHER_FIELD("keywords"),
    RX_OTHER_FIELD("grammars"),
    RX_OTHER_FIELD("sdks"),
    {0},
};

static bool is_plain_name(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-";
    return name && name[0] && name[strspn(name, allowed)] == '\0';
}

void rx_load_identity(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    const rx_value *format = rx_value_get(root, "format_version");
    if (!format) {
        rx_load_fail(loader, root, "a profile needs 'format_version: %d'", FORMAT_VERSION);
    }
    uint32_t format_version = rx_load_number(loader, format, rx_value_text(format));
    if (format_version != FORMAT_VERSION) {
        rx_load_fail(loader, format, "this rxcompat reads profile format %d, not %u",
                     FORMAT_VERSION, format_version);
    }
    rx_dialect_info *info = &dialect->info;
    rx_load_fields(loader, root, profile_fields, dialect);
    if (!is_plain_name(info->name) || (info->version && !is_plain_name(info->version))) {
        rx_load_fail(loader, root,
                     "a profile needs a 'name'; it and the 'version' hold only ASCII "
                     "letters, digits and . _ + -");
    }
    info->id = info->title = info->name;
    if (info->version) {
        info->id = rx_format(loader->arena, "%s@%s", info->name, info->version);
        info->title = rx_format(loader->arena, "%s %s", info->name, info->version);
    }
}

rx_reader *rx_find_reader(const rx_dialect *dialect, rx_text name) {
    for (size_t i = 0; i < dialect->readers.count; i++) {
        if (rx_text_is(name, dialect->readers.items[i]->name)) {
            return dialect->readers.items[i];
        }
    }
    return NULL;
}

static void inherit(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    const rx_value *reference = rx_value_get(root, "extends");
    if (!reference) {
        return;
    }
    const rx_dialect *parent = loader->find(loader, reference, rx_value_text(reference));
    if ((parent->kind == RX_PROFILE_SERVER) != (dialect->kind == RX_PROFILE_SERVER)) {
        rx_load_fail(loader, reference,
                     "a profile has 'kind: server' if and only if the one it extends does");
    }
    rx_dialect_info own = dialect->info;
    *dialect = *parent;
    dialect->info = own;
    dialect->info.evidence = parent->info.evidence;
    dialect->info.sources = parent->info.sources;
    dialect->keywords = parent->service ? parent->service->keywords : parent->keywords;
    if (strcmp(own.name, parent->info.name) == 0) {
        dialect->info.aliases = parent->info.aliases;
        dialect->info.description = parent->info.description;
    }
    dialect->readers.items = NULL;
    dialect->readers.count = dialect->readers.capacity = 0;
    for (size_t i = 0; i < parent->readers.count; i++) {
        RX_PUSH(loader->arena, dialect->readers,
                rx_arena_copy(loader->arena, parent->readers.items[i], 1, sizeof(rx_reader)));
    }
    rx_load_fields(loader, root, profile_fields, dialect);
    if (dialect->info.evidence != parent->info.evidence) {
        rx_load_fail(loader, reference, "a profile has the 'evidence' of the one that it extends");
    }
}

/* `like` names a reader of this profile, or PROFILE/READER. */
static const rx_reader *reader_like(rx_loader *loader, const rx_value *like,
                                    const rx_dialect *dialect) {
    rx_text name = rx_value_text(like);
    size_t slash = rx_text_find(name, "/");
    if (slash < name.length) {
        dialect = loader->find(loader, like, rx_text_slice(name, 0, slash));
        name = rx_text_slice(name, slash + 1, name.length);
    }
    const rx_reader *model = rx_find_reader(dialect, name);
    if (!model) {
        rx_load_fail(loader, like, "no reader named '%.*s' is defined before this one",
                     RX_TEXT_ARGS(name));
    }
    return model;
}

static void load_readers(rx_loader *loader, const rx_value *map, rx_dialect *dialect) {
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        rx_reader *inherited = rx_find_reader(dialect, rx_value_name_at(map, i));
        rx_reader *reader = inherited ? inherited : RX_NEW(loader->arena, rx_reader);
        const rx_value *like = rx_value_get(rx_value_at(map, i), "like");
        if (like) {
            *reader = *reader_like(loader, like, dialect);
        } else if (!inherited) {
            reader->dollar = RX_ASSERT_END;
            reader->multiline_caret = RX_ASSERT_LINE_START;
            reader->multiline_dollar = RX_ASSERT_LINE_END;
        }
        rx_load_reader(loader, rx_value_at(map, i), reader);
        reader->name = rx_load_key(loader, map, i);
        if (!inherited) {
            RX_PUSH(loader->arena, dialect->readers, reader);
        }
    }
}

void rx_refuse_keys(rx_loader *loader, const rx_value *root, const char *const *keys) {
    for (; *keys; keys++) {
        const rx_value *found = rx_value_key(root, *keys);
        if (found) {
            rx_load_fail(loader, found, "'%s' has no meaning in this kind of profile", *keys);
        }
    }
}

void rx_load_profile(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    inherit(loader, root, dialect);
    rx_load_sources(loader, rx_value_get(root, "sources"), &dialect->info);
    if (dialect->kind == RX_PROFILE_SERVER) {
        rx_refuse_keys(loader, root,
                       RX_NAMES("readers", "contexts", "keywords", "grammars", "sdks"));
        rx_load_server(loader, root, dialect);
    } else {
        if (dialect->kind == RX_PROFILE_SOURCE) {
            rx_refuse_keys(loader, root, RX_NAMES("server", "grammars", "sdks"));
        }
        rx_load_own_server(loader, root, dialect);
        load_readers(loader, rx_value_get(root, "readers"), dialect);
        rx_load_contexts(loader, root, dialect);
        rx_load_keywords(loader, rx_value_get(root, "keywords"), &dialect->info,
                         &dialect->keywords);
        rx_load_grammars(loader, rx_value_get(root, "grammars"), &dialect->grammars);
        rx_load_sdks(loader, rx_value_get(root, "sdks"), dialect);
    }
    rx_dialect_info *info = &dialect->info;
    info->is_backend = dialect->kind == RX_PROFILE_BACKEND;
    info->description = info->description ? info->description : "";
    info->measured_on = info->measured_on ? info->measured_on : "";
    rx_load_modes(loader, root, dialect);
}
