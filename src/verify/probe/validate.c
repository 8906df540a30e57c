#include "verify/probe/validate.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "dialect/context.h"
#include "document/json_writer.h"
#include "verify/engines/engine.h"

#define VALIDATOR "jsonschema"
#define STAND_IN "python"

static const char *start_on(rx_probe *probe, const char *python) {
    if (probe->python != python) {
        rx_probe_stop(probe);
        *probe = (rx_probe){.arena = probe->arena, .python = python, .seconds = probe->seconds};
    }
    rx_probe_answer answer = rx_probe_ask_version(probe, probe->arena, VALIDATOR);
    if (answer.status == RX_PROBE_OK || probe->failure) {
        return probe->failure;
    }
    return rx_format(probe->arena,
                     "%s cannot load jsonschema 4.10 or later (%s); install it with 'pip install "
                     "jsonschema', or name another interpreter with --python",
                     probe->executable, answer.error);
}

const char *rx_start_validator(rx_probe *probe) {
    static const char *const others[] = {"/usr/bin/python3", "python"};
    const char *missing = start_on(probe, probe->python);
    if (!missing || probe->python) {
        return missing;
    }
    for (size_t i = 0; i < RX_COUNT(others); i++) {
        if (!start_on(probe, others[i])) {
            return NULL;
        }
    }
    rx_probe_stop(probe);
    *probe = (rx_probe){.arena = probe->arena, .seconds = probe->seconds};
    return missing;
}

static const char *engine_for(const rx_dialect *source, rx_context context) {
    return !source || rx_dialect_describe(source)->is_backend ? rx_context_default_source(context)
                                                              : rx_dialect_describe(source)->name;
}

/* `replaced` is NULL, or the engine that is missing. */
static const char *engine_title(rx_arena *arena, const rx_value *fields, const char *replaced) {
    const char *package = rx_probe_string(arena, fields, "package");
    const char *version = rx_probe_string(arena, fields, "version");
    const char *title =
        strcmp(package, "python") == 0
            ? rx_format(arena, "Python %s's re", version)
            : rx_format(arena, "%s %s", strcmp(package, "node") == 0 ? "Node.js" : package,
                        version);
    return replaced ? rx_format(arena, "%s in place of %s", title, replaced) : title;
}

static rx_buffer validator_request(rx_text schema, const rx_dialect *source) {
    rx_buffer request = rx_probe_request(VALIDATOR);
    rx_json_string_member(&request, "context", "document");
    rx_json_string_member(&request, "source", engine_for(source, RX_CONTEXT_SCHEMA));
    rx_json_text_member(&request, "pattern", schema);
    return request;
}

static const char *validator_name(rx_probe *probe, rx_arena *arena, const rx_dialect *source,
                                  const rx_value *fields) {
    const rx_value *patterns = rx_value_get(fields, "patterns");
    if (!patterns) {
        return VALIDATOR;
    }
    bool stands_in = rx_value_is_true(rx_value_get(patterns, "stands_in"));
    rx_probe_answer own = rx_probe_ask_version(probe, arena, VALIDATOR);
    return rx_format(
        arena, VALIDATOR " %s with %s", rx_probe_string(arena, own.fields, "version"),
        engine_title(arena, patterns, stands_in ? engine_for(source, RX_CONTEXT_SCHEMA) : NULL));
}

static rx_validation read_verdict(rx_arena *arena, const rx_value *verdict) {
    static const char *const names[] = {[RX_OUTPUT_VALID] = "valid",
                                        [RX_OUTPUT_NOT_JSON] = "not-json",
                                        [RX_OUTPUT_INVALID] = "invalid",
                                        [RX_OUTPUT_UNCHECKED] = "unchecked"};
    const char *name = rx_probe_string(arena, verdict, "validity");
    for (size_t i = 0; i < RX_COUNT(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            const char *reason = rx_probe_string(arena, verdict, "reason");
            return (rx_validation){(rx_validity)i, *reason ? reason : NULL, VALIDATOR};
        }
    }
    return (rx_validation){RX_OUTPUT_UNCHECKED, "the probe left out an answer", VALIDATOR};
}

static rx_probe_answer ask_about(rx_probe *probe, rx_arena *arena, rx_buffer *request,
                                 rx_text output) {
    rx_json_list_member(request, "texts");
    rx_json_text(request, output);
    rx_buffer_add_byte(request, ']');
    return rx_probe_ask(probe, arena, request);
}

static const rx_value *first_of(const rx_value *fields, const char *name) {
    const rx_value *list = rx_value_get(fields, name);
    return list && rx_value_count(list) ? rx_value_at(list, 0) : NULL;
}

static rx_validation unchecked(rx_arena *arena, rx_probe_answer answer) {
    const char *lead = answer.status == RX_PROBE_REJECTED  ? "the validator refuses the constraint"
                       : answer.status == RX_PROBE_MISSING ? "the validator is missing"
                                                           : "the validator gave up";
    return (rx_validation){.validity = RX_OUTPUT_UNCHECKED,
                           .reason = rx_format(arena, "%s: %s", lead, answer.error)};
}

/* Checked here, as writing it into a JSON request would replace the bad bytes. */
static bool is_malformed(rx_text output) {
    return rx_utf8_valid_length(output) < output.length;
}

rx_validation rx_validate_document(rx_probe *probe, rx_arena *arena, rx_text schema,
                                   const rx_dialect *source, rx_text output) {
    if (is_malformed(output)) {
        return (rx_validation){RX_OUTPUT_NOT_JSON, "it is not valid UTF-8", "rxcompat"};
    }
    rx_buffer request = validator_request(schema, source);
    rx_probe_answer answer = ask_about(probe, arena, &request, output);
    rx_validation result = answer.status == RX_PROBE_OK
                               ? read_verdict(arena, first_of(answer.fields, "verdicts"))
                               : unchecked(arena, answer);
    result.validator = validator_name(probe, arena, source, answer.fields);
    return result;
}

static rx_validation matched(bool matches) {
    return (rx_validation){.validity = matches ? RX_OUTPUT_VALID : RX_OUTPUT_INVALID,
                           .reason = matches ? NULL : "it does not match the regex"};
}

static rx_validation match_linked(rx_arena *arena, rx_engine engine, rx_text regex,
                                  rx_text output) {
    const char *error = NULL;
    rx_regex *compiled = rx_regex_compile(arena, engine, regex, &error);
    rx_match_outcome outcome =
        compiled ? rx_regex_match(compiled, output, RX_MATCH_WHOLE) : RX_OUTCOME_LIMIT;
    rx_probe_answer failure = {RX_PROBE_TIMEOUT, "it reached its limit", NULL};
    if (!compiled) {
        failure = (rx_probe_answer){RX_PROBE_REJECTED, error, NULL};
    }
    rx_regex_free(compiled);
    rx_validation result = outcome == RX_OUTCOME_LIMIT ? unchecked(arena, failure)
                                                       : matched(outcome == RX_OUTCOME_MATCH);
    const char *version = rx_engine_version(engine);
    result.validator = version ? rx_format(arena, "%s %s", rx_engine_name(engine), version)
                               : rx_engine_name(engine);
    return result;
}

rx_validation rx_validate_text(rx_probe *probe, rx_arena *arena, rx_text regex,
                               const rx_dialect *source, rx_text output) {
    if (is_malformed(output)) {
        return (rx_validation){RX_OUTPUT_INVALID, "it is not valid UTF-8", "rxcompat"};
    }
    const char *name = engine_for(source, RX_CONTEXT_REGEX);
    rx_engine linked = RX_ENGINE_COUNT;
    if (rx_engine_named(rx_text_of(name), &linked)) {
        return match_linked(arena, linked, regex, output);
    }
    rx_probe_answer version = rx_probe_ask_version(probe, arena, name);
    bool stands_in = version.status != RX_PROBE_OK;
    version = stands_in ? rx_probe_ask_version(probe, arena, STAND_IN) : version;
    rx_buffer request = rx_probe_request(stands_in ? STAND_IN : name);
    rx_json_text_member(&request, "pattern", regex);
    rx_probe_answer answer = ask_about(probe, arena, &request, output);
    const rx_value *matches = first_of(answer.fields, "texts");
    rx_validation result = matches ? matched(rx_value_is_true(matches)) : unchecked(arena, answer);
    result.validator = version.status == RX_PROBE_OK
                           ? engine_title(arena, version.fields, stands_in ? name : NULL)
                           : name;
    return result;
}
