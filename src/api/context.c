#include "api/context.h"

#include <string.h>

#include "base/suggest.h"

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
    } else if (strcmp(name, "sdk") == 0) {
        error = rx_choose(finder->arena, rx_sdk_choices, value, &choice);
        options->deployment.has_sdk = true;
        options->deployment.sdk = (rx_sdk)choice;
    } else if (strcmp(name, "server-option") == 0) {
        const char *earlier = options->deployment.options;
        options->deployment.options =
            rx_format(finder->arena, "%s,%s", earlier ? earlier : "", value);
    } else if (strcmp(name, "notes") == 0) {
        error = rx_choose(finder->arena, RX_NAMES("no", "yes"), value, &choice);
        context->shows_notes = choice;
    } else if (strcmp(name, "narrow") == 0) {
        error = rx_choose(finder->arena, RX_NAMES("no", "yes"), value, &choice);
        context->narrows = choice;
    } else {
        error = "there is no such option";
    }
    return error ? rx_format(finder->arena, "%s: %s", name, error) : NULL;
}

const char *rx_open_context(rxc_context *context, const char *const *options) {
    const char *error = NULL;
    rx_dialect_finder finder = {.arena = &context->arena, .notices = &context->notices};
    context->registry = finder.registry = rx_registry_load(finder.arena, NULL, 0, &error);
    for (size_t i = 0; !error && options && options[i]; i += 2) {
        error = apply_option(context, &finder, options[i], options[i + 1]);
    }
    if (!error && !context->options.targets.count) {
        error = apply_option(context, &finder, "to", RX_DEFAULT_TARGETS);
    }
    if (!error) {
        error = rx_deployment_fault(finder.arena, finder.registry, context->options.targets,
                                    context->options.deployment);
    }
    /* Loaded once here, and not by every call. */
    rx_finder_default_source(&finder, RX_CONTEXT_REGEX);
    rx_finder_default_source(&finder, RX_CONTEXT_TERMINAL);
    rx_finder_default_source(&finder, RX_CONTEXT_SCHEMA);
    return error;
}

rx_check_options rx_options_for_call(rx_arena *arena, const rxc_context *context) {
    rx_check_options options = context->options;
    options.finder = RX_NEW(arena, rx_dialect_finder);
    *options.finder = (rx_dialect_finder){.arena = arena,
                                          .registry = rx_registry_fork(arena, context->registry),
                                          .notices = RX_NEW(arena, rx_notices)};
    return options;
}
