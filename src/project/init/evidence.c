#include "project/init/evidence.h"

static const char *copy_of(rx_arena *arena, const char *string) {
    return string ? rx_format(arena, "%s", string) : NULL;
}

void rx_add_evidence(rx_evidence_scan *scan, size_t offset, rx_target_evidence evidence) {
    const char *name = copy_of(scan->arena, rx_source_file_name(scan->file));
    evidence.line =
        evidence.path ? evidence.line : rx_source_file_position(scan->file, offset).line;
    evidence.path = evidence.path ? copy_of(scan->arena, evidence.path) : name;
    evidence.list = evidence.kind == RX_EVIDENCE_PACKAGE ? name : NULL;
    evidence.value = copy_of(scan->arena, evidence.value);
    evidence.text = copy_of(scan->arena, evidence.text);
    RX_PUSH(scan->arena, *scan->found, evidence);
}
