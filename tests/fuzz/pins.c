/* Requirements, and the lock files of package managers. An input is the file. */
#include "fuzz/support/checking.h"
#include "project/pin_files.h"

/* It could then include any file of this machine. */
static bool may_leave_directory(rx_text text) {
    return rx_text_contains(text, "/") &&
           (rx_text_contains(text, "-r") || rx_text_contains(text, "-c") ||
            rx_text_contains(text, "-\\"));
}

void fuzz_pins(rx_arena *arena, rx_text input) {
    const rx_source_file *file = fuzz_file(arena, "pins", input);
    if (file && may_leave_directory(rx_source_file_text(file))) {
        return;
    }
    rx_pins pins = {0};
    rx_input_error error;
    if (!rx_read_pins(arena, fuzz_store("requirements.txt", input), &pins, &error)) {
        REQUIRE(error.cause && error.position.line, "an error has no place or no cause");
    }
    for (size_t i = 0; i < pins.count; i++) {
        rx_pin pin = pins.items[i];
        REQUIRE(pin.position.line && rx_text_equal(rx_normalise_package(arena, pin.name), pin.name),
                "the pin of %.*s has no place, or no normal name", RX_TEXT_ARGS(pin.name));
        REQUIRE(!pin.version.length || rx_is_digit((unsigned char)pin.version.data[0]),
                "%.*s is no version", RX_TEXT_ARGS(pin.version));
        const char *name =
            rx_format(arena, "%.*s@%.*s", RX_TEXT_ARGS(pin.name), RX_TEXT_ARGS(pin.version));
        const char *fault = NULL;
        REQUIRE(rx_finder_find(fuzz_finder(arena), rx_text_of(name), &fault) || fault,
                "%s is not found, without a reason", name);
    }
}
