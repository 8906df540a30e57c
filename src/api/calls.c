/* The calls that do work. Each runs isolated, and leaves its result in a heap of its own. */
#include <stdlib.h>
#include <string.h>

#include "api/report.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "extract/dispatch/file.h"

struct rxc_context {
    rx_heap heap; /* holds all but this struct */
    rx_arena arena;
    rx_notices notices;
    const rx_registry *registry; /* each check works on a fork of it, so that it never changes */
    rx_check_options options;    /* without a finder */
    rx_context regex_context;
};

typedef struct {
    rxc_context *context;
    const char *const *options;
    const char *error;
} opening;

typedef struct {
    const rxc_context *context;
    rxc_input kind;
    rx_text text;
    size_t skipped; /* the bytes of byte order marks before `text` */
    rxc_report *report;
    const char *error;
} checking;

const char *rxc_version(void) {
    return PACKAGE_VERSION;
}

static const char *apply_option(rxc_context *context, rx_dialect_finder *finder, const char *name,
                                const char *value) {
    rx_check_options *options = &context->options;
    const char *error = NULL;
    size_t choice = 0;
    if (!value) {
        error = "the value is missing";
    } else if (strcmp(name, "to") == 0) {
        error = rx_finder_find_list(finder, value, &options->targets);
    } else if (strcmp(name, "from") == 0) {
        options->source = rx_finder_find(finder, rx_text_of(value), &error);
    } else if (strcmp(name, "context") == 0) {
        error = rx_choose(finder->arena, rx_context_choices, value, &choice);
        context->regex_context = (rx_context)choice;
    } else if (strcmp(name, "auto-policy") == 0) {
        error = rx_choose(finder->arena, rx_auto_policy_choices, value, &choice);
        options->deployment.policy = (rx_auto_policy)choice;
    } else if (strcmp(name, "tokenizer") == 0) {
        error = rx_choose(finder->arena, rx_tokenizer_choices, value, &choice);
        options->deployment.tokenizer = (rx_tokenizer)choice;
    } else if (strcmp(name, "tool-parser") == 0) {
        options->deployment.tool_parser = rx_format(finder->arena, "%s", value);
    } else if (strcmp(name, "tool-strict-level") == 0) {
        error = rx_choose(finder->arena, rx_strict_level_choices, value, &choice);
        options->deployment.has_level = true;
        options->deployment.level = (rx_strict_level)choice;
    } else if (strcmp(name, "server-option") == 0) {
        const char *earlier = options->deployment.options;
        options->deployment.options =
            rx_format(finder->arena, "%s,%s", earlier ? earlier : "", value);
    } else {
        error = "there is no such option";
    }
    return error ? rx_format(finder->arena, "%s: %s", name, error) : NULL;
}

static void open_context(void *user) {
    opening *call = user;
    rxc_context *context = call->context;
    rx_dialect_finder finder = {.arena = &context->arena, .notices = &context->notices};
    context->registry = finder.registry = rx_registry_load(finder.arena, NULL, 0, &call->error);
    for (size_t i = 0; !call->error && call->options && call->options[i]; i += 2) {
        call->error = apply_option(context, &finder, call->options[i], call->options[i + 1]);
    }
    if (!call->error && !context->options.targets.count) {
        call->error = apply_option(context, &finder, "to", RX_DEFAULT_TARGETS);
    }
    if (!call->error) {
        call->error = rx_deployment_fault(finder.arena, finder.registry, context->options.targets,
                                          context->options.deployment);
    }
    /* Loaded once here, and not by every check. */
    rx_finder_default_source(&finder, RX_CONTEXT_REGEX);
    rx_finder_default_source(&finder, RX_CONTEXT_SCHEMA);
}

static const char *error_at(rx_arena *arena, rx_position place, const char *cause) {
    return place.line ? rx_format(arena, "%zu:%zu: %s", place.line, place.column, cause) : cause;
}

/* Returns NULL, or what is wrong. */
static const char *read_input(const checking *call, rx_dialect_finder *finder, rx_input *input) {
    rx_arena *arena = finder->arena;
    if (call->text.length > RX_MAX_FILE_BYTES) {
        return rx_format(arena, "larger than %d MiB, which is the limit", RX_MAX_FILE_BYTES >> 20);
    }
    rx_text text = rx_text_copy(arena, call->text);
    /* Named as JSON, the text never goes to libfyaml, which would leak if memory ran out. */
    const rx_source_file *file = rx_source_file_wrap(arena, "input.json", text);
    size_t valid = rx_utf8_valid_length((rx_text){text.data, strlen(text.data)});
    if (call->kind == RXC_REGEX) {
        rx_input_of_pattern(input, file, call->context->regex_context, rx_text_of(""));
    } else if (call->kind != RXC_SCHEMA && call->kind != RXC_REQUEST) {
        return "there is no such kind of input";
    } else if (valid < text.length) {
        return error_at(arena, rx_source_file_position(file, valid),
                        text.data[valid] ? "invalid UTF-8" : "a NUL byte");
    } else {
        rx_extract(input, file,
                   &(rx_extract_options){.finder = finder,
                                         .default_context = call->context->regex_context,
                                         .origin = RX_INPUT_PIPED,
                                         .has_source = call->context->options.source,
                                         .is_one_schema = call->kind == RXC_SCHEMA});
    }
    if (input->errors.count) {
        return error_at(arena, input->errors.items[0].position, input->errors.items[0].cause);
    }
    return input->items.count ? NULL : "there is no constraint in it";
}

static void check_input(void *user) {
    checking *call = user;
    rx_arena arena = {0};
    rx_dialect_finder finder = {.arena = &arena,
                                .registry = rx_registry_fork(&arena, call->context->registry),
                                .notices = &(rx_notices){0}};
    rx_input input = {0};
    call->error = read_input(call, &finder, &input);
    /* After an error the whole heap is freed, once the message has been copied. */
    if (!call->error) {
        rx_check_options options = call->context->options;
        options.finder = &finder;
        rx_fill_report(call->report, &input, &options, call->skipped);
        rx_input_free(&input);
        rx_arena_free(&arena);
    }
}

static rxc_status status_of(bool has_returned, const char *error, rxc_status bad, char **message) {
    if (message) {
        *message = has_returned && error ? strdup(error) : NULL;
    }
    if (!has_returned || (error && message && !*message)) {
        return RXC_NO_MEMORY;
    }
    return error ? bad : RXC_OK;
}

rxc_status rxc_context_new(const char *const *options, rxc_context **context, char **message) {
    opening call = {.context = calloc(1, sizeof(rxc_context)), .options = options};
    bool has_returned = call.context && rx_run_isolated(&call.context->heap, open_context, &call);
    rxc_status status = status_of(has_returned, call.error, RXC_BAD_OPTION, message);
    *context = status == RXC_OK ? call.context : NULL;
    if (status != RXC_OK) {
        rxc_context_free(call.context);
    }
    return status;
}

rxc_status rxc_check(const rxc_context *context, rxc_input input, const char *text, size_t length,
                     rxc_report **report, char **message) {
    checking call = {context, input, {text, length}, 0, calloc(1, sizeof(rxc_report)), NULL};
    while (input != RXC_REGEX && rx_text_starts_with(call.text, RX_BYTE_ORDER_MARK)) {
        call.skipped += strlen(RX_BYTE_ORDER_MARK);
        call.text = rx_text_slice((rx_text){text, length}, call.skipped, length);
    }
    bool has_returned = call.report && rx_run_isolated(&call.report->heap, check_input, &call);
    rxc_status status = status_of(has_returned, call.error, RXC_BAD_INPUT, message);
    *report = status == RXC_OK ? call.report : NULL;
    if (status != RXC_OK) {
        rxc_report_free(call.report);
    }
    return status;
}

const char *rxc_context_notice(const rxc_context *context, size_t index) {
    return index < context->notices.count ? context->notices.items[index] : NULL;
}

void rxc_context_free(rxc_context *context) {
    if (context) {
        rx_heap_free(&context->heap);
        free(context);
    }
}

void rxc_report_free(rxc_report *report) {
    if (report) {
        rx_heap_free(&report->heap);
        free(report);
    }
}
