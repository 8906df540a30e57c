#include "project/init/evidence.h"

void rx_add_evidence(rx_evidence_scan *scan, size_t offset, rx_target_evidence evidence) {
    const char *name = rx_string_copy(scan->arena, rx_source_file_name(scan->file));
    evidence.line =
        evidence.path ? evidence.line : rx_source_file_position(scan->file, offset).line;
    evidence.path = evidence.path ? rx_string_copy(scan->arena, evidence.path) : name;
    evidence.list = evidence.kind == RX_EVIDENCE_PACKAGE ? name : NULL;
    evidence.value = rx_string_copy(scan->arena, evidence.value);
    evidence.text = rx_string_copy(scan->arena, evidence.text);
    RX_PUSH(scan->arena, *scan->found, evidence);
}
