/* The files that rxcompat writes and reads again. An input is a lock or, if it starts with a brace,
 * a saved run of replay. */
#include "document/encoding.h"
#include "fuzz/support/harness.h"
#include "project/lock/drift.h"
#include "project/lock/format.h"
#include "verify/replay/changes.h"
#include "verify/replay/record.h"

static bool read_lock(rx_arena *arena, rx_text bytes, rx_lock *lock, const char **fault) {
    rx_encoding encoding;
    rx_text text = rx_decode_file(arena, bytes, &encoding, fault);
    if (*fault) {
        return false;
    }
    rx_input_error error;
    *lock = (rx_lock){0};
    bool is_read = rx_lock_read(arena, rx_source_file_wrap(arena, "lock", text), lock, &error);
    REQUIRE(is_read || (error.cause && error.position.line), "an error has no place or no cause");
    *fault = error.cause;
    return is_read;
}

static void check_lock(rx_arena *arena, rx_text input) {
    rx_lock first;
    rx_lock second;
    const char *fault = NULL;
    if (!read_lock(arena, input, &first, &fault)) {
        return;
    }
    rx_text written = rx_lock_write(arena, &first);
    REQUIRE(read_lock(arena, written, &second, &fault), "%s, in what was written:\n%.*s", fault,
            RX_TEXT_ARGS(written));
    rx_text rewritten = rx_lock_write(arena, &second);
    REQUIRE(rx_text_equal(written, rewritten), "this lock:\n%.*s\nis written again as:\n%.*s",
            RX_TEXT_ARGS(written), RX_TEXT_ARGS(rewritten));
    rx_drifts drifts = rx_lock_reconcile(arena, &first, &second, false);
    rx_lock_list_unreviewed(arena, &second, RX_SEVERITY_NOTE, &drifts);
    rx_lock_list_dropped(arena, &first);
}

static void check_saved_run(rx_arena *arena, rx_text input) {
    const char *path = fuzz_store("run.json", input);
    rx_record record;
    const char *error = rx_read_record(arena, path, &record);
    if (error) {
        REQUIRE(rx_text_starts_with(rx_text_of(error), path), "an error has no place: %s", error);
        return;
    }
    rx_record_changes changes = rx_compare_records(arena, &record, &record);
    REQUIRE(!changes.shifts.count, "a run differs from itself");
}

void fuzz_lock(rx_arena *arena, rx_text input) {
    (rx_text_starts_with(input, "{") ? check_saved_run : check_lock)(arena, input);
}
