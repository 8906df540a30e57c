#include "extract/collect.h"

#include "base/limits.h"
#include "document/code_value.h"
#include "extract/membership.h"

bool rx_is_legacy_field(rx_request_field field) {
    return field.name.length && rx_text_starts_with(field.name, "guided_");
}

rx_request_field rx_field_named(rx_text name, rx_span span) {
    return (rx_request_field){.name = name,
                              .span = span,
                              .holds_answer = RX_TEXT_IS_ANY(name, "json", "guided_json"),
                              .is_of_tool =
                                  RX_TEXT_IS_ANY(name, "parameters", "parametersJsonSchema",
                                                 "input_schema", "inputSchema", "args_schema",
                                                 "argsSchema", "parameters_json_schema")};
}

const char *rx_field_holder(rx_text parent) {
    return rx_text_is(parent, "extra_body")           ? "extra_body"
           : rx_text_is(parent, "structured_outputs") ? "structured_outputs"
                                                      : NULL;
}

rx_request_field rx_field_of(const rx_reading *reading, const rx_value *key) {
    rx_constraint place = {.file = reading->file, .enclosing = reading->enclosing};
    return rx_field_named(rx_value_text(key), rx_constraint_locate(&place, key));
}

/* Tells apart the uses of one value that a server may treat differently; 0 for a plain one. */
static size_t use_of(const rx_constraint *constraint) {
    return constraint->body ? constraint->request_number : rx_constraint_is_tool(constraint);
}

static bool is_first_at(rx_reading *reading, rx_span span, uint32_t aspect, size_t use) {
    size_t key[] = {span.start, aspect, use};
    return rx_text_map_put(reading->arena, &reading->listed_constraints, RX_BYTES_OF(key), NULL);
}

/* In code, several names may lead to one value. It is listed again under each legacy field, and
 * under the first that every server reads. */
static bool is_new_constraint(rx_reading *reading, const rx_constraint *constraint) {
    return rx_is_legacy_field(constraint->field)
               ? is_first_at(reading, constraint->field.span, 0, use_of(constraint))
               : is_first_at(reading, constraint->span, 1 + (uint32_t)constraint->context,
                             use_of(constraint));
}

static rx_text key_of(const rx_constraint *constraint) {
    return RX_BYTES_OF(constraint->span.start);
}

/* Keeps the first legacy field of each value, or no field once another names it. */
static void note_use(rx_reading *reading, const rx_constraint *constraint) {
    bool is_legacy = rx_is_legacy_field(constraint->field);
    if (!constraint->field.name.length ||
        (is_legacy && rx_text_map_get(&reading->legacy_fields, key_of(constraint)))) {
        return;
    }
    rx_request_field *field = RX_NEW(reading->arena, rx_request_field);
    if (is_legacy) {
        *field = constraint->field;
        field->name = rx_text_copy(reading->arena, field->name);
    }
    rx_text_map_put(reading->arena, &reading->legacy_fields, key_of(constraint), field);
}

static bool may_have_uses(rx_text text) {
    static const char *const signs[] = {"guided_",
                                        "messages",
                                        "\"parameters",
                                        "'parameters",
                                        "parameters:",
                                        "parameters=",
                                        "nput_schema",
                                        "nputSchema",
                                        "rgs_schema",
                                        "rgsSchema",
                                        "sJsonSchema",
                                        "s_json_schema",
                                        "response_format",
                                        "structured_outputs",
                                        "json_schema",
                                        "extra_body",
                                        NULL};
    return rx_text_contains_any(text, signs);
}

bool rx_find_uses(rx_reading *reading, void (*read)(rx_reading *)) {
    if (!may_have_uses(rx_source_file_text(reading->file))) {
        return true;
    }
    rx_input dropped = {.file = reading->file};
    rx_reading first = *reading;
    first.input = &dropped;
    first.arena = &dropped.arena;
    first.second_pass = reading;
    first.literal_names = (rx_text_map){0}; /* it must not grow in an arena that is dropped */
    read(&first);
    rx_buffer_free(&first.pointer);
    bool has_any = first.constraint_count > reading->constraint_count || dropped.runtime_count ||
                   dropped.errors.count || dropped.comments.count || first.may_be_cut_short;
    rx_input_free(&dropped);
    return has_any;
}

static void settle_field(rx_reading *reading, rx_constraint *constraint) {
    const rx_request_field *only = rx_text_map_get(&reading->legacy_fields, key_of(constraint));
    if (reading->second_pass) {
        note_use(reading->second_pass, constraint);
    } else if (only && !constraint->field.name.length) {
        constraint->field = *only;
    }
}

/* Where a value is written, it is met without a field, or under the one that a tool has it in. */
static bool is_used_elsewhere(rx_reading *reading, const rx_constraint *constraint) {
    uint32_t alone[] = {constraint->span.start, 0};
    uint32_t in_field[] = {constraint->span.start, constraint->field.span.start};
    rx_reading *second = reading->second_pass;
    if (second && use_of(constraint)) {
        rx_text_map_put(second->arena, &second->request_uses, RX_BYTES_OF(alone), second);
    }
    if (second && constraint->body) {
        rx_text_map_put(second->arena, &second->request_uses, RX_BYTES_OF(in_field), second);
    }
    bool is_judged_alone = reading->has_unseen_use && rx_constraint_is_tool(constraint);
    return !second && !constraint->body && !is_judged_alone &&
           rx_text_map_get(&reading->request_uses, RX_BYTES_OF(in_field));
}

/* The first `length` bytes of the current pointer. Past the limit, it is empty. */
static rx_text keep_pointer(rx_reading *reading, size_t length, size_t offset) {
    rx_input *input = reading->input;
    bool had_room = input->pointer_bytes <= RX_MAX_POINTER_BYTES;
    input->pointer_bytes += length;
    if (had_room && input->pointer_bytes > RX_MAX_POINTER_BYTES) {
        rx_reading_error(reading, offset,
                         "the JSON pointers to this file's patterns take more than %d bytes, which "
                         "is the limit",
                         RX_MAX_POINTER_BYTES);
    }
    return had_room && length
               ? rx_text_copy(&input->arena, (rx_text){reading->pointer.data, length})
               : rx_text_of("");
}

static void add_item(rx_reading *reading, rx_item item) {
    if (reading->input->pointer_bytes <= RX_MAX_POINTER_BYTES) {
        RX_PUSH(&reading->input->arena, reading->input->items, item);
    }
}

static const rx_constraint *keep_open_constraint(rx_reading *reading) {
    rx_open_constraint *open = reading->open;
    if (open->kept) {
        return open->kept;
    }
    rx_constraint *kept = rx_arena_copy(&reading->input->arena, &open->constraint, 1, sizeof *kept);
    kept->pointer = keep_pointer(reading, open->pointer_length, rx_value_offset(kept->value));
    kept->root_pointer.data = kept->pointer.data;
    /* A grammar relies on the findings of its parts, so each of its uses has them all. */
    open->is_listed = kept->in_grammar.string
                          ? open->outer->is_listed
                          : !reading->in_code || kept->made ||
                                (!open->is_left_out && is_new_constraint(reading, kept));
    if (open->is_listed) {
        add_item(reading, (rx_item){kept, NULL});
    }
    return open->kept = kept;
}

void rx_open_constraint_at(rx_reading *reading, rx_open_constraint *open, const rx_entry *owner) {
    rx_constraint *constraint = &open->constraint;
    open->outer = reading->open;
    if (open->outer && rx_constraint_is_grammar(&open->outer->constraint)) {
        constraint->whole = open->outer->kept;
    }
    constraint->id = owner ? owner->id : rx_text_of("");
    if (owner) {
        constraint->source = owner->source;
        constraint->accept = owner->accept;
        constraint->reject = owner->reject;
        constraint->prompt = owner->prompt;
    }
    constraint->number = ++reading->constraint_count;
    constraint->field = open->outer ? (rx_request_field){0} : reading->field;
    constraint->name = reading->name;
    constraint->declared = reading->declared;
    constraint->file = reading->file;
    constraint->enclosing = reading->enclosing;
    constraint->in_grammar = reading->in_grammar;
    constraint->in_code = reading->in_code;
    constraint->made = reading->model;
    constraint->exported = reading->exported;
    constraint->unknown_part = reading->model ? reading->model->unknown : reading->unknown_part;
    constraint->is_unsent = reading->is_unsent;
    if (reading->model && !reading->field.is_of_tool) {
        constraint->model = reading->declared.name;
    }
    constraint->span = rx_constraint_locate(constraint, constraint->value);
    if (open->outer) {
        open->is_left_out = open->outer->is_left_out;
    } else {
        rx_join_request(reading, constraint);
        open->is_left_out = is_used_elsewhere(reading, constraint);
    }
    settle_field(reading, constraint);
    open->pointer_length = reading->pointer.length;
    reading->open = open;
    if (!open->is_doubtful) {
        keep_open_constraint(reading);
    }
}

void rx_close_constraint(rx_reading *reading, rx_open_constraint *open) {
    reading->open = open->outer;
}

void rx_add_constraint(rx_reading *reading, rx_constraint constraint) {
    rx_open_constraint open = {.constraint = constraint};
    rx_open_constraint_at(reading, &open, NULL);
    rx_close_constraint(reading, &open);
}

void rx_count_runtime_value(rx_reading *reading, const rx_value *value) {
    uint32_t start = (uint32_t)rx_value_offset(value);
    reading->input->runtime_count += !reading->model && !reading->unknown_part.file &&
                                     is_first_at(reading, (rx_span){start, start}, UINT32_MAX, 0);
}

void rx_note_judged_value(rx_reading *reading, uint32_t offset) {
    is_first_at(reading, (rx_span){offset, offset}, UINT32_MAX, 0);
}

void rx_add_runtime_constraint(rx_reading *reading, rx_constraint_kind kind,
                               const rx_value *value) {
    if (rx_is_legacy_field(reading->field)) {
        rx_add_constraint(reading, (rx_constraint){.kind = kind, .value = value});
    } else if (!rx_text_map_get(&reading->literal_names, rx_value_text(value))) {
        rx_count_runtime_value(reading, value);
    }
}

typedef struct {
    size_t written, enclosing;
} place;

static place place_of(const rx_entry *entry) {
    return (place){rx_value_offset(entry->written),
                   entry->enclosing ? rx_value_offset(entry->enclosing) + 1 : 0};
}

static void note_negated(rx_reading *reading, place at) {
    rx_text_map_put(reading->arena, &reading->negated, RX_BYTES_OF(at), reading);
}

void rx_note_negated(rx_reading *reading, size_t offset) {
    note_negated(reading, (place){offset, 0});
}

void rx_mark_negated_patterns(rx_reading *reading) {
    for (size_t i = 0; reading->negated.count && i < reading->input->items.count; i++) {
        rx_entry *entry = (rx_entry *)reading->input->items.items[i].entry;
        if (entry) {
            place at = place_of(entry);
            entry->narrowing_widens |= rx_text_map_get(&reading->negated, RX_BYTES_OF(at)) != NULL;
        }
    }
}

/* Whether a server may pass over it for another part of its request, or for its field's name. */
static bool may_be_displaced(const rx_constraint *constraint) {
    const rx_body *body = constraint->body;
    if (!constraint->member) {
        return rx_constraint_is_tool(constraint);
    }
    size_t answers = 0;
    for (size_t i = 0; i < body->fields.count; i++) {
        answers += body->fields.items[i].role == RX_FIELD_CONSTRAINS;
    }
    return body->tools.count || body->has_unknown_tools || answers > 1 ||
           !RX_TEXT_IS_ANY(rx_text_of(constraint->member->name), "structured_outputs.json",
                           "structured_outputs.regex", "response_format.json_schema.schema");
}

/* Under a legacy field a server may not have judged it, so it is listed again under another. */
static bool is_new_entry(rx_reading *reading, const rx_entry *entry) {
    place at = place_of(entry);
    uintptr_t traits[] = {at.written,
                          may_be_displaced(entry->constraint) ? use_of(entry->constraint) : 0,
                          at.enclosing,
                          entry->schema ? rx_value_offset(entry->schema) : 0,
                          entry->context,
                          (uintptr_t)entry->source,
                          entry->lost_flags ? rx_text_hash(rx_text_of(entry->lost_flags->message))
                                            : 0};
    rx_text key = {(const char *)traits, sizeof traits};
    bool is_legacy = rx_is_legacy_field(entry->constraint->field);
    return !rx_text_map_get(&reading->listed_entries, key) &&
           (rx_text_map_put(reading->arena, &reading->listed_entries, key,
                            is_legacy ? NULL : reading) ||
            !is_legacy);
}

void rx_note_part_of_model(rx_reading *reading, const rx_value *written) {
    size_t offset = rx_value_offset(written);
    rx_text_map_put(reading->arena, &reading->parts_of_models, RX_BYTES_OF(offset), reading);
}

static bool is_part_of_model(const rx_reading *reading, const rx_value *written) {
    size_t offset = rx_value_offset(written);
    return !reading->model && !reading->enclosing &&
           rx_text_map_get(&reading->parts_of_models, RX_BYTES_OF(offset));
}

/* The model has followed the expression that gives the pattern, or has said that it cannot. */
static void note_expression(rx_reading *reading, const rx_entry *entry) {
    const rx_source_file *file = NULL;
    size_t offset = rx_entry_expression(entry, &file);
    if (file == reading->file) {
        rx_text_map_put(reading->arena, &reading->parts_of_models, RX_BYTES_OF(offset), reading);
    }
}

/* Turns the entry of a value in a model's schema into that of the code behind the value. */
static void trace_to_code(rx_reading *reading, rx_entry *entry) {
    rx_arena *arena = &reading->input->arena;
    const rx_value_origin *origin =
        &reading->model->origins[rx_value_offset(entry->written) / RX_ORIGIN_SPACING];
    if (origin->reading) {
        entry->source = origin->reading->source ? origin->reading->source : entry->source;
        entry->validator = origin->reading->validator;
        entry->lost_flags = origin->reading->lost_flags;
        entry->help_if_invalid = origin->reading->help_if_invalid;
    }
    entry->file = origin->file;
    entry->is_model_field = true;
    entry->is_implied = !origin->written && !rx_entry_is_runtime(entry);
    if (origin->written) {
        entry->written = origin->written;
    } else if (entry->is_implied) {
        rx_text text = rx_text_copy(arena, rx_value_text(entry->written));
        entry->written = rx_code_implied(arena, text.data, origin->span);
    } else {
        entry->written = rx_code_scalar(arena, RX_VALUE_UNKNOWN, rx_source_file_text(origin->file),
                                        origin->span);
    }
}

static void add_entry(rx_reading *reading, rx_entry entry, const rx_value *written) {
    entry.constraint = keep_open_constraint(reading);
    entry.written = written;
    entry.file = reading->file;
    if (reading->model) {
        trace_to_code(reading, &entry);
        note_expression(reading, &entry);
    }
    entry.enclosing = reading->enclosing;
    entry.narrowing_widens |= entry.context == RX_CONTEXT_PATTERN_PROPERTIES;
    if (entry.narrowing_widens && reading->shares_values) {
        note_negated(reading, place_of(&entry));
    }
    if (reading->in_grammar.string
            ? !reading->open->is_listed
            : reading->in_code && !reading->model &&
                  (reading->open->is_left_out || !is_new_entry(reading, &entry))) {
        return;
    }
    entry.pattern = rx_value_text(entry.written);
    entry.notation = reading->notation;
    /* The program may give any schema to Pydantic or jsonschema, and from any of its files. */
    if (reading->notation == RX_NOTATION_PYTHON && rx_context_is_json(entry.context) &&
        !entry.validator.dialect) {
        entry.validator.dialect = "python";
    }
    entry.may_repeat = reading->shares_values;
    entry.in_code = reading->in_code;
    entry.pointer = reading->pointer.length == reading->open->pointer_length
                        ? entry.constraint->pointer
                        : keep_pointer(reading, reading->pointer.length, rx_value_offset(written));
    add_item(reading, (rx_item){entry.constraint,
                                rx_arena_copy(&reading->input->arena, &entry, 1, sizeof entry)});
}

void rx_add_pattern(rx_reading *reading, rx_entry entry, const rx_value *written) {
    if ((entry.is_model_field || reading->in_model_field) && is_part_of_model(reading, written)) {
        return;
    }
    entry.id = entry.id.data ? entry.id : rx_text_of("");
    if (reading->open && reading->open->constraint.kind == RX_CONSTRAINT_SCHEMA) {
        add_entry(reading, entry, written);
        return;
    }
    bool is_regex = !rx_context_is_json(entry.context);
    rx_open_constraint open = {
        .constraint = {.kind = is_regex ? RX_CONSTRAINT_REGEX : RX_CONSTRAINT_SCHEMA,
                       .value = written,
                       .is_lone_pattern = true,
                       .context = entry.context,
                       .siblings = entry.schema,
                       .is_model_field = entry.is_model_field,
                       .model = entry.model}};
    rx_open_constraint_at(reading, &open, &entry);
    add_entry(reading, entry, written);
    rx_close_constraint(reading, &open);
}
