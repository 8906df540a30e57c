#include "verify/probe/session.h"

#include <string.h>

#include "base/limits.h"
#include "check/request.h"
#include "schema/bundle.h"
#include "verify/probe/grammar_cross_check.h"
#include "verify/probe/validate.h"

rx_dialects rx_packages_to_verify(rx_verify_session *session) {
    rx_project *project = session->project;
    rx_dialects targets = rx_scope_settings(project->scopes.working, NULL).targets;
    rx_dialects packages = {0};
    rx_text_map named = {0};
    bool has_server = false;
    for (size_t i = 0; i < targets.count; i++) {
        const rx_dialect *target = targets.items[i];
        size_t count = 1;
        const rx_dialect *const *behind =
            rx_is_auto(target) ? rx_server_backends(target, &count) : &target;
        for (size_t j = 0; j < count; j++) {
            rx_text name = rx_text_of(rx_dialect_describe(behind[j])->name);
            if (rx_text_map_put(project->arena, &named, name, NULL)) {
                RX_PUSH(project->arena, packages, behind[j]);
            }
        }
        has_server = has_server || rx_dialect_describe(target)->server;
    }
    if (has_server) {
        rx_log_notice(&project->log,
                      "verify asks the backends alone, without the checks of their server");
    }
    return packages;
}

static void choose_profile(rx_project *project, const rx_dialect *target, rx_installed *backend) {
    backend->profile = target;
    if (!rx_dialect_describe(target)->version) {
        return;
    }
    /* A local label, as in 1.2+cpu, names a build and not a release. */
    const char *id = rx_format(project->arena, "%s@%.*s", backend->name,
                               (int)strcspn(backend->version, "+"), backend->version);
    const char *notice = NULL;
    const rx_dialect *found =
        rx_registry_find(project->finder.registry, project->arena, rx_text_of(id), &notice);
    backend->profile = found ? found : target;
    backend->is_nearest = notice != NULL;
    if (notice) {
        rx_log_notice(&project->log, "%s", notice);
    }
}

void rx_load_backend(rx_verify_session *session, const rx_dialect *target) {
    rx_arena *arena = session->project->arena;
    const char *name = rx_dialect_describe(target)->name;
    rx_probe_answer answer = rx_probe_ask_version(&session->probe, arena, name);
    rx_installed backend = {
        .name = name,
        .named = target,
        .status = answer.status,
        .error = target->service ? "a hosted API cannot be run here; try it with 'rxcompat replay'"
                 : answer.status == RX_PROBE_BAD_REQUEST ? "the probe has no driver for it"
                                                         : answer.error,
        .package = rx_probe_string(arena, answer.fields, "package"),
        .version = rx_probe_string(arena, answer.fields, "version")};
    if (backend.status == RX_PROBE_OK) {
        choose_profile(session->project, target, &backend);
        RX_PUSH(arena, session->backends, backend.profile);
    }
    RX_PUSH(arena, session->installation.backends, backend);
}

static rx_probe *find_validator(rx_verify_session *session) {
    if (session->validator || session->installation.no_validator) {
        return session->validator;
    }
    /* Without --python, rx_start_validator may switch interpreters, so it gets a probe of its own.
     */
    const char *missing = session->probe.python ? rx_start_validator(&session->probe) : NULL;
    if (session->probe.python && !missing) {
        session->validator = &session->probe;
        return session->validator;
    }
    session->spare = (rx_probe){.arena = session->probe.arena, .seconds = session->probe.seconds};
    const char *elsewhere = rx_start_validator(&session->spare);
    session->validator = elsewhere ? NULL : &session->spare;
    session->installation.no_validator = elsewhere && missing ? missing : elsewhere;
    return session->validator;
}

/* NULL data if it cannot be written. */
static rx_text schema_text(rx_arena *arena, const rx_constraint *constraint) {
    rx_buffer out = {0};
    rx_request request = rx_request_for(arena, constraint, NULL);
    bool written = rx_bundle_schema(&out, &request.schema, RX_MAX_VERIFIED_SCHEMA_BYTES);
    rx_text json = rx_buffer_finish(&out, arena);
    return written && json.length <= RX_MAX_VERIFIED_SCHEMA_BYTES ? json : (rx_text){0};
}

const rx_schema_cross_check *rx_verify_schema(rx_verify_session *session, rx_arena *arena,
                                              const rx_check_options *options,
                                              const rx_constraint *constraint) {
    if (constraint->kind != RX_CONSTRAINT_SCHEMA || constraint->is_lone_pattern ||
        rx_constraint_is_runtime(constraint) || !session->backends.count) {
        return NULL;
    }
    const rx_dialect *source = rx_source_dialect(options, constraint->source, RX_CONTEXT_SCHEMA);
    if (rx_dialect_describe(source)->is_backend) {
        source = rx_finder_default_source(options->finder, RX_CONTEXT_SCHEMA);
    }
    rx_cross_check_setup setup = {&session->probe, find_validator(session), source,
                                  session->backends.items, session->backends.count};
    rx_schema_cross_check *cross_check = RX_NEW(arena, rx_schema_cross_check);
    *cross_check = rx_cross_check_schema(arena, &setup, constraint, schema_text(arena, constraint));
    for (size_t i = 0; i < cross_check->results.count; i++) {
        session->verdicts[cross_check->results.items[i].verdict]++;
        session->compared += cross_check->results.items[i].backend_accepts;
    }
    return cross_check;
}

const rx_cross_check *rx_verify_grammar(rx_verify_session *session, rx_arena *arena,
                                        const rx_constraint *constraint) {
    if (!rx_constraint_is_grammar(constraint) || rx_constraint_is_runtime(constraint)) {
        return NULL;
    }
    RX_VECTOR(rx_cross_check) checks = {0};
    for (size_t i = 0; i < session->installation.backends.count; i++) {
        const rx_installed *backend = &session->installation.backends.items[i];
        if (backend->profile) {
            rx_cross_check check =
                rx_cross_check_grammar(arena, &session->probe, backend, constraint);
            session->verdicts[check.verdict]++;
            session->compared += check.compared;
            RX_PUSH(arena, checks, check);
        }
    }
    return checks.items;
}

void rx_verify_session_stop(rx_verify_session *session) {
    rx_probe_stop(&session->probe);
    rx_probe_stop(&session->spare);
}
