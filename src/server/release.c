#include "server/release.h"

#include "dialect/profile.h"

const rx_auto_steps *rx_steps_of(const rx_dialect *target, rx_deployment deployment) {
    const rx_server *server = target->hosting->server;
    return deployment.policy == RX_AUTO_FIXED && server->fixed_steps.count > 0
               ? &server->fixed_steps
               : &server->steps;
}

const rx_dialect *rx_backend_of_step(const rx_dialect *target, const rx_auto_step *step) {
    return target->hosting->backends[rx_hosted_index(target->hosting->server, step->backend)];
}

bool rx_is_auto(const rx_dialect *target) {
    return target->hosting && target->hosting->is_auto;
}

const rx_dialect *rx_first_choice(const rx_dialect *target, rx_deployment deployment) {
    if (!rx_is_auto(target)) {
        return target;
    }
    return rx_backend_of_step(target,
                              rx_first_step(rx_steps_of(target, deployment), deployment.tokenizer));
}

const rx_dialect *const *rx_server_backends(const rx_dialect *target, size_t *count) {
    *count = target->hosting ? target->hosting->server->backends.count : 0;
    return target->hosting ? target->hosting->backends : NULL;
}

const rx_dialect *rx_tag_backend(const rx_dialect *target) {
    size_t count = 0;
    const rx_dialect *const *backends = rx_server_backends(target, &count);
    bool takes_tags = !rx_has_member(target->hosting->hosted->refused_forms, RX_FORM_TAG_FORMAT);
    for (size_t i = 0; i < count && (!takes_tags || rx_is_auto(target)); i++) {
        if (!rx_has_member(backends[i]->hosting->hosted->refused_forms, RX_FORM_TAG_FORMAT)) {
            return backends[i];
        }
    }
    return target;
}

const char *rx_server_flag(rx_arena *arena, const rx_dialect *backend) {
    return rx_format(arena, "%s%s", backend->hosting->server->flag,
                     rx_is_auto(backend) ? "auto" : backend->hosting->hosted->option);
}

bool rx_order_matters(const rx_dialect *target) {
    return target->hosting && target->hosting->server->mixing != RX_MIXED_SERVED;
}

const char *rx_order_effect(rx_arena *arena, const rx_dialect *first, const rx_dialect *later) {
    switch (first->hosting->server->mixing) {
    case RX_MIXED_REFUSED:
        return rx_format(arena, "a request for %s is refused with status 400", later->info.name);
    case RX_MIXED_SERVED:
        return rx_format(arena, "a request for %s is served by it", later->info.name);
    case RX_MIXED_MISCOMPILED:
        break;
    }
    return rx_format(arena,
                     "a request for %s is compiled by %s without a check, and may fail or lose "
                     "constraints",
                     later->info.name, first->info.name);
}
