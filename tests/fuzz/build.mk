# Builds the fuzzers into $(OUT), from the top of the source tree. `run` calls it; it needs GNU make.
FUZZ_CC ?= clang
FUZZ_CXX ?= clang++
FUZZ_OPTIMIZE ?= -O2

packages = libfyaml libpcre2-8 oniguruma re2
flags := $(FUZZ_OPTIMIZE) -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all -Wall -Wextra -D_XOPEN_SOURCE=700 -DPACKAGE_VERSION='"0"' \
	-Isrc -Itests $(shell pkg-config --cflags-only-I $(packages) libcurl)
libraries := $(shell pkg-config --libs $(packages)) -lpthread -ldl
# Comparisons are not traced: dictionaries give the keywords at a fraction of the cost.
coverage = -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

driver = tests/fuzz/support/libfuzzer.c
# Nothing refers to it, so it would not be taken from an archive.
mutator = $(OUT)/objects/tests/fuzz/support/splice.c.o
sources = $(filter-out src/api/% src/cli/% src/tools/%, \
	$(shell find src -name "*.c" -o -name "*.cc")) \
	$(filter-out $(driver) %_test.c,$(wildcard tests/fuzz/*.c tests/fuzz/support/*.c)) \
	tests/unit/naive.c
profiles = $(sort $(wildcard dialects/*.yaml))
samples = $(sort $(wildcard corpus/samples/*))
page = src/formats/page/audit.css src/formats/page/audit.js
objects_of = $(patsubst %,$(OUT)/objects/%.o,$(1))
objects = $(call objects_of,$(sources)) $(OUT)/objects/builtin.o

$(OUT)/%/fuzzer: $(driver) $(mutator) $(OUT)/objects/all.a
	mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 $(flags) -DFUZZ_HARNESS=fuzz_$* -c $(driver) -o $@.o
	$(FUZZ_CXX) $(flags) -fsanitize=fuzzer -o $@ $@.o $(mutator) $(OUT)/objects/all.a $(libraries)

# These two bring their own entry point. The library has an allocator of its own, which wins over
# the program's by coming first.
$(OUT)/library/fuzzer: $(call objects_of,tests/fuzz/whole/library.c $(wildcard src/api/*.c))
$(OUT)/commands/fuzzer: $(call objects_of,tests/fuzz/whole/commands.c $(wildcard src/cli/*.c))
$(OUT)/library/fuzzer $(OUT)/commands/fuzzer: $(mutator) $(OUT)/objects/all.a
	mkdir -p $(@D)
	$(FUZZ_CXX) $(flags) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(filter %.a,$^) $(libraries)

$(call objects_of,src/cli/main.c): flags += -Dmain=rxcompat_main

$(OUT)/objects/all.a: $(objects)
	rm -f $@
	ar qcs $@ $^

$(OUT)/objects/%.c.o: %.c
	mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 $(flags) $(coverage) -MMD -MP -c $< -o $@

$(OUT)/objects/%.cc.o: %.cc
	mkdir -p $(@D)
	$(FUZZ_CXX) -std=c++17 $(flags) -MMD -MP -c $< -o $@

$(OUT)/objects/builtin.o: $(profiles) $(samples) $(page)
	mkdir -p $(@D)
	sh src/base/embed.sh rx_builtin_profiles $(profiles) >$(@:.o=.c)
	sh src/base/embed.sh rx_builtin_samples $(samples) >>$(@:.o=.c)
	sh src/base/embed.sh rx_page_files $(page) >>$(@:.o=.c)
	for unused in probe probe_engine exporter; do \
		sh src/base/embed.sh rx_$${unused}_files >>$(@:.o=.c); done
	$(FUZZ_CC) -std=c11 $(flags) -c $(@:.o=.c) -o $@

.SECONDARY:
-include $(shell find $(OUT)/objects -name "*.d" 2>/dev/null)
