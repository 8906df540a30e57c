#include "verify/export/exports.h"

#include "base/text_map.h"
#include "verify/export/import.h"
#include "verify/export/mcp.h"

static void add(rx_arena *arena, rx_operands *operands, const rx_source_file *file) {
    RX_PUSH(arena, *operands, (rx_operand){.text = rx_source_file_name(file), .exported = file});
}

const char *rx_run_exports(rx_arena *arena, const rx_exports *exports, rx_operands *operands) {
    const char *error = NULL;
    for (size_t i = 0; i < exports->servers.count; i++) {
        const rx_source_file *tools =
            rx_list_mcp_tools(arena, exports->servers.items[i], exports->seconds, &error);
        if (!tools) {
            return exports->servers.count > 1
                       ? rx_format(arena, "--mcp: server %zu %s", i + 1, error)
                       : rx_format(arena, "--mcp: the server %s", error);
        }
        add(arena, operands, tools);
    }
    rx_text_map seen = {0};
    for (size_t i = 0; i < exports->imports.count; i++) {
        const char *wanted = exports->imports.items[i];
        const rx_source_file *schemas =
            rx_import_schemas(arena, wanted, exports->python, exports->seconds, &error);
        if (!schemas) {
            return rx_format(arena, "--import %s: %s", wanted, error);
        }
        if (rx_text_map_put(arena, &seen, rx_text_of(rx_source_file_name(schemas)), NULL)) {
            add(arena, operands, schemas);
        }
    }
    return NULL;
}
