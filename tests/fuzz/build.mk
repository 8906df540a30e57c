# Builds the fuzzers into $(OUT), from the top of the source tree. `run` calls it; it needs GNU make.
FUZZ_CC ?= clang
FUZZ_CXX ?= clang++

packages = libfyaml libpcre2-8 oniguruma re2
flags := -O2 -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all -Wall -Wextra -D_XOPEN_SOURCE=700 -DPACKAGE_VERSION='"0"' \
	-Isrc -Itests $(shell pkg-config --cflags-only-I $(packages) libcurl)
libraries := $(shell pkg-config --libs $(packages)) -lpthread -ldl
# Comparisons are not traced: dictionaries give the keywords at a fraction of the cost.
coverage = -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

driver = tests/fuzz/support/libfuzzer.c
sources = $(filter-out src/api/% src/cli/% src/formats/% src/report/% src/tools/%, \
	$(shell find src -name "*.c" -o -name "*.cc")) \
	$(filter-out $(driver) %_test.c,$(wildcard tests/fuzz/*.c tests/fuzz/support/*.c)) \
	tests/unit/naive.c
profiles = $(sort $(wildcard dialects/*.yaml))
samples = $(sort $(wildcard corpus/samples/*))
objects = $(sources:%=$(OUT)/objects/%.o) $(OUT)/objects/builtin.o

$(OUT)/%/fuzzer: $(driver) $(OUT)/objects/all.a
	mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 $(flags) -DFUZZ_HARNESS=fuzz_$* -c $(driver) -o $@.o
	$(FUZZ_CXX) $(flags) -fsanitize=fuzzer -o $@ $@.o $(OUT)/objects/all.a $(libraries)

$(OUT)/objects/all.a: $(objects)
	rm -f $@
	ar qcs $@ $^

$(OUT)/objects/%.c.o: %.c
	mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 $(flags) $(coverage) -MMD -MP -c $< -o $@

$(OUT)/objects/%.cc.o: %.cc
	mkdir -p $(@D)
	$(FUZZ_CXX) -std=c++17 $(flags) -MMD -MP -c $< -o $@

$(OUT)/objects/builtin.o: $(profiles) $(samples)
	mkdir -p $(@D)
	sh src/base/embed.sh rx_builtin_profiles $(profiles) >$(@:.o=.c)
	sh src/base/embed.sh rx_builtin_samples $(samples) >>$(@:.o=.c)
	$(FUZZ_CC) -std=c11 $(flags) -c $(@:.o=.c) -o $@

.SECONDARY:
-include $(shell find $(OUT)/objects -name "*.d" 2>/dev/null)
