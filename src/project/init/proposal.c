#include "project/init/proposal.h"

#include <errno.h>
#include <stdio.h>

#include "base/limits.h"
#include "base/utf8.h"
#include "project/filesystem/file_kinds.h"
#include "project/filesystem/path.h"
#include "project/filesystem/walk.h"
#include "project/init/dependencies.h"
#include "project/init/uses.h"
#include "project/pins.h"
#include "project/scope.h"
#include "server/deployment.h"

typedef struct {
    rx_arena *arena;
    rx_evidence_list found;
    rx_text_map host_lists; /* the lists of dependencies that have a host */
    rx_notices notices;     /* of the finder; the next run gives them */
    rx_dialect_finder finder;
    rx_dialects dialects;
    rx_text_map told;
    rx_proposal *proposal;
} proposer;

static void scan_file(proposer *p, rx_log *log, const char *path) {
    rx_arena scratch = {0};
    rx_input_error error;
    rx_evidence_scan scan = {p->arena, &scratch, &p->found,
                             .file = rx_source_file_load(&scratch, path, &error)};
    scan.text = scan.file ? rx_source_file_text(scan.file) : scan.text;
    if (!scan.file) {
        rx_log_notice(log, "skipped %s", rx_input_error_text(&scratch, &error));
    } else if (rx_lists_dependencies(path)) {
        rx_scan_dependencies(&scan, log);
    } else if (!rx_is_minified(path, scan.text)) {
        rx_scan_uses(&scan);
    }
    rx_arena_free(&scratch);
}

/* Returns 0, or an errno value. */
static int find_evidence(proposer *p, rx_log *log) {
    rx_walk_state walk = {.takes_any_file = true};
    rx_walk_entry entry = {.shown = "", .absolute = rx_path_absolute(p->arena, ".")};
    int error = stat(".", &entry.status) == 0 ? rx_walk_enter(&walk, &entry) : errno;
    while (rx_walk_next(&walk, &entry)) {
        bool is_directory = !entry.error && S_ISDIR(entry.status.st_mode);
        if (entry.error || rx_is_test(entry.shown, is_directory)) {
            continue;
        }
        int refusal = is_directory ? rx_walk_enter(&walk, &entry) : 0;
        if (refusal) {
            rx_log_notice(log, "skipped %s: %s", entry.shown, strerror(refusal));
        } else if (!is_directory &&
                   (rx_lists_dependencies(entry.shown) || rx_may_show_uses(entry.shown))) {
            scan_file(p, log, entry.shown);
        }
    }
    for (size_t i = 0; i < p->found.count; i++) {
        const rx_target_evidence *next = &p->found.items[i];
        if (next->list && next->product->kind == RX_PRODUCT_HOST) {
            rx_text_map_put(p->arena, &p->host_lists, rx_text_of(next->list), p);
        }
    }
    return error;
}

static bool is_pinned_in(const rx_target_evidence *evidence, const char *list) {
    return list && evidence->list && evidence->can_be_pin && evidence->product->versioned_package &&
           strcmp(evidence->list, list) == 0;
}

/* Pins also set the backends of a host, so they must be those of its own installation. */
static bool pins_every_host(const proposer *p, const char *list) {
    for (const rx_product *product = rx_products; product->name; product++) {
        bool is_used = false;
        bool is_pinned = false;
        for (size_t i = 0; product->kind == RX_PRODUCT_HOST && i < p->found.count; i++) {
            const rx_target_evidence *next = &p->found.items[i];
            is_used = is_used || next->product == product;
            is_pinned =
                is_pinned || (next->product == product && next->value && is_pinned_in(next, list));
        }
        if (is_used && !is_pinned) {
            return false;
        }
    }
    return true;
}

/* Of the files that would do as `pins`, the one with the shortest path is likely the main one. */
static const char *open_finder(proposer *p) {
    const rx_dialect_finder empty = {.arena = p->arena, .notices = &p->notices};
    rx_text_map tried = {0};
    for (size_t i = 0; i < p->found.count; i++) {
        const rx_target_evidence *next = &p->found.items[i];
        const char *best = p->proposal->pins;
        rx_dialect_finder finder = empty;
        if (is_pinned_in(next, next->list) && (!best || strlen(next->list) < strlen(best)) &&
            rx_text_map_put(p->arena, &tried, rx_text_of(next->list), NULL) &&
            rx_utf8_valid_length(rx_text_of(next->list)) == strlen(next->list) &&
            pins_every_host(p, next->list) && !rx_open_finder(&finder, NULL, 0, next->list)) {
            p->proposal->pins = next->list;
            p->finder = finder;
        }
    }
    if (p->proposal->pins) {
        return NULL;
    }
    p->finder = empty;
    return rx_open_finder(&p->finder, NULL, 0, NULL);
}

static void leave_unused(proposer *p, const rx_target_evidence *evidence, const char *reason) {
    const char *key = rx_format(p->arena, "%s\n%s", evidence->text, reason);
    if (rx_text_map_put(p->arena, &p->told, rx_text_of(key), NULL)) {
        RX_PUSH(p->arena, p->proposal->unused, (rx_unused_evidence){*evidence, reason});
    }
}

/* `release` gives the version, if it has one, and `backend` may be NULL. Returns whether there is
 * such a target. */
static bool add_target(proposer *p, const rx_target_evidence *release,
                       const rx_target_evidence *backend) {
    rx_proposal *proposal = p->proposal;
    rx_proposed_target target = {.is_pinned = is_pinned_in(release, proposal->pins)};
    target.has_version =
        !target.is_pinned && release->kind != RX_EVIDENCE_BACKEND && release->value;
    target.name = rx_format(p->arena, "%s%s%s%s%s", release->product->name,
                            target.has_version ? "@" : "", target.has_version ? release->value : "",
                            backend ? "/" : "", backend ? backend->value : "");
    const char *message = NULL;
    const rx_dialect *dialect =
        rx_registry_find(p->finder.registry, p->arena, rx_text_of(target.name), &message);
    if (!dialect) {
        leave_unused(p, backend ? backend : release, message);
        return false;
    }
    target.id = rx_dialect_describe(dialect)->id;
    target.is_nearest = message != NULL;
    for (size_t i = 0; i < proposal->targets.count; i++) {
        if (strcmp(proposal->targets.items[i].id, target.id) == 0) {
            return true;
        }
    }
    RX_PUSH(p->arena, target.evidence, *release);
    if (backend && backend != release) {
        RX_PUSH(p->arena, target.evidence, *backend);
    }
    RX_PUSH(p->arena, proposal->targets, target);
    RX_PUSH(p->arena, p->dialects, dialect);
    return true;
}

typedef RX_VECTOR(const rx_target_evidence *) choices;

/* What is known of one product: the first evidence for each version and for each backend. */
typedef struct {
    choices releases, backends;
    const rx_target_evidence *pinned, *any;
} usage;

static usage usage_of(proposer *p, const rx_product *product) {
    usage used = {0};
    rx_text_map seen = {0};
    for (size_t i = 0; i < p->found.count; i++) {
        const rx_target_evidence *next = &p->found.items[i];
        bool comes_with_host = product->kind == RX_PRODUCT_BACKEND && next->list &&
                               rx_text_map_get(&p->host_lists, rx_text_of(next->list));
        if (next->product != product || comes_with_host) {
            continue;
        }
        used.any = used.any ? used.any : next;
        if (is_pinned_in(next, p->proposal->pins)) {
            used.pinned = used.pinned ? used.pinned : next;
        } else if (next->value && rx_text_map_put(p->arena, &seen, rx_text_of(next->value), NULL)) {
            choices *list = next->kind == RX_EVIDENCE_BACKEND ? &used.backends : &used.releases;
            if (list->count < RX_MAX_PROPOSED_CHOICES) {
                RX_PUSH(p->arena, *list, next);
            } else {
                leave_unused(p, next,
                             rx_format(p->arena, "%d others came first, which is the limit",
                                       RX_MAX_PROPOSED_CHOICES));
            }
        }
    }
    return used;
}

static void add_release(proposer *p, const rx_target_evidence *release, const choices *backends) {
    bool has_backend = false;
    for (size_t i = 0; i < backends->count; i++) {
        has_backend = add_target(p, release, backends->items[i]) || has_backend;
    }
    if (!has_backend) {
        add_target(p, release, NULL);
    }
}

static void add_product(proposer *p, const rx_product *product) {
    usage used = usage_of(p, product);
    if (used.pinned || (used.any && !used.releases.count)) {
        add_release(p, used.pinned ? used.pinned : used.any, &used.backends);
    }
    for (size_t i = 0; i < used.releases.count; i++) {
        add_release(p, used.releases.items[i], &used.backends);
    }
}

/* Its client is also that of self-hosted servers, so the address decides. */
static void add_hosted(proposer *p, const rx_product *product, bool has_server) {
    const rx_target_evidence *first[RX_EVIDENCE_KIND_COUNT] = {0};
    const rx_target_evidence *use = NULL;
    for (size_t i = 0; i < p->found.count; i++) {
        const rx_target_evidence *next = &p->found.items[i];
        bool comes_with_host =
            next->list && rx_text_map_get(&p->host_lists, rx_text_of(next->list));
        if (next->product == product && !comes_with_host) {
            first[next->kind] = first[next->kind] ? first[next->kind] : next;
            use = !use && next->kind <= RX_EVIDENCE_USE ? next : use;
        }
    }
    const rx_target_evidence *away = first[RX_EVIDENCE_OTHER_DEFAULT];
    const rx_target_evidence *direct = first[RX_EVIDENCE_VENDOR_ADDRESS];
    direct = direct || away ? direct : first[RX_EVIDENCE_NO_ADDRESS];
    away = away ? away : first[RX_EVIDENCE_OTHER_ADDRESS];
    away = away || !has_server ? away : first[RX_EVIDENCE_UNKNOWN_ADDRESS];
    if (use && away && !direct) {
        leave_unused(
            p, away,
            rx_format(p->arena,
                      "it has an address of its own, so add %s only if you also use that API",
                      product->name));
    } else if (use) {
        add_target(p, away ? direct : use, NULL);
    }
}

static void add_tool_parser(proposer *p, const rx_target_evidence *parser) {
    const rx_target_evidence *chosen = p->proposal->tool_parser;
    const char *fault = rx_deployment_fault(p->arena, p->finder.registry, p->dialects,
                                            (rx_deployment){.tool_parser = parser->value});
    if (fault) {
        leave_unused(p, parser, rx_format(p->arena, "%.*s", (int)strcspn(fault, ";"), fault));
    } else if (!chosen) {
        p->proposal->tool_parser = parser;
    } else if (strcmp(chosen->value, parser->value) != 0) {
        leave_unused(p, parser, "a second tool parser needs an item under 'overrides'");
    }
}

static const char *check_place(rx_log *log) {
    const char *own = rx_config_file_in(log->arena, ".");
    if (own) {
        return rx_format(log->arena, "%s exists already, and is left as it is",
                         rx_portable_path(log->arena, own));
    }
    const char *outer = NULL;
    for (const char *directory = rx_path_absolute(log->arena, ".");
         !outer && (directory = rx_path_parent(log->arena, directory));) {
        outer = rx_config_file_in(log->arena, directory);
    }
    if (outer) {
        rx_log_notice(log, "for this directory, the new file takes the place of %s", outer);
    }
    if (rx_directory_has(".", "rxcompat.lock")) {
        rx_log_notice(log, "these targets win over those of rxcompat.lock; 'rxcompat lock --check' "
                           "shows what that changes");
    }
    return NULL;
}

const char *rx_propose_config(rx_log *log, rx_proposal *proposal) {
    *proposal = (rx_proposal){0};
    proposer p = {.arena = log->arena, .proposal = proposal};
    const char *error = check_place(log);
    int refusal = error ? 0 : find_evidence(&p, log);
    error = refusal ? rx_format(p.arena, ".: %s", strerror(refusal)) : error;
    error = error ? error : open_finder(&p);
    for (const rx_product *product = rx_products; !error && product->name; product++) {
        if (product->kind != RX_PRODUCT_HOSTED) {
            add_product(&p, product);
        }
    }
    bool has_server = proposal->targets.count > 0;
    for (const rx_product *product = rx_products; !error && product->name; product++) {
        if (product->kind == RX_PRODUCT_HOSTED) {
            add_hosted(&p, product, has_server);
        }
    }
    for (size_t i = 0; !error && i < p.found.count; i++) {
        if (p.found.items[i].kind == RX_EVIDENCE_TOOL_PARSER) {
            add_tool_parser(&p, &p.found.items[i]);
        }
    }
    return error;
}

const char *rx_create_config(rx_arena *arena, rx_text text) {
    FILE *file = fopen(RX_CONFIG_NAME, "wx");
    int error = file ? 0 : errno;
    if (file) {
        error = fwrite(text.data, 1, text.length, file) == text.length ? 0 : errno;
        error = fclose(file) == 0 ? error : errno;
        if (error) {
            (void)remove(RX_CONFIG_NAME);
        }
    }
    return error ? rx_format(arena, RX_CONFIG_NAME ": not written: %s", strerror(error)) : NULL;
}
