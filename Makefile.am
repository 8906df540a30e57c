AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/src $(FYAML_CFLAGS) $(PCRE2_CFLAGS) \
	$(ONIGURUMA_CFLAGS) $(CURL_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(WARNING_FLAGS) $(SANITIZER_FLAGS)
AM_CXXFLAGS = $(RE2_CXXFLAGS) $(WARNING_FLAGS) $(SANITIZER_FLAGS)
## One object for each source serves the program and both forms of the library.
AM_LIBTOOLFLAGS = --tag=disable-static
ARFLAGS = cr
## The profiles are named because only libcore, which comes later, asks for them.
LDADD = builtin_profiles.$(OBJEXT) libprogram.a libcore.la $(FYAML_LIBS) $(PCRE2_LIBS) \
	$(ONIGURUMA_LIBS) $(RE2_LIBS)

## libcore is what the program and the library share. libprogram is the rest of the program, but for
## its command line, and the unit tests use it too.

bin_PROGRAMS = rxcompat
noinst_LTLIBRARIES = libcore.la libapi.la
noinst_LIBRARIES = libprogram.a
nodist_libprogram_a_SOURCES = builtin_exporters.c builtin_page.c builtin_probe.c \
	builtin_profiles.c builtin_samples.c
CLEANFILES = $(nodist_libprogram_a_SOURCES)
## Naming a C++ source, which is never built, makes Automake link with the C++ compiler for RE2.
nodist_EXTRA_rxcompat_SOURCES = cxx_linker.cc

embed = cd $(srcdir) && $(SHELL) src/base/embed.sh

builtin_profiles.c: $(profiles) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_builtin_profiles $(profiles)) >$@.tmp && mv $@.tmp $@

builtin_probe.c: $(dist_probe_DATA) $(dist_probe_engines_DATA) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_probe_files $(dist_probe_DATA)) >$@.tmp
	$(AM_V_at)($(embed) rx_probe_engine_files $(dist_probe_engines_DATA)) >>$@.tmp && mv $@.tmp $@

page = src/formats/page/audit.css src/formats/page/audit.js

builtin_page.c: $(page) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_page_files $(page)) >$@.tmp && mv $@.tmp $@

## import.c takes them by their position.
exporters = src/python/rxcompat/_exporter.py src/verify/export/exporter.mjs

builtin_exporters.c: $(exporters) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_exporter_files $(exporters)) >$@.tmp && mv $@.tmp $@

builtin_samples.c: $(samples) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_builtin_samples $(samples)) >$@.tmp && mv $@.tmp $@

## The library. It embeds the profiles as JSON, unless the build cannot run the converter.

include_HEADERS = src/rxcompat.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = rxcompat.pc
nodist_libapi_la_SOURCES = library_profiles.c
CLEANFILES += $(nodist_libapi_la_SOURCES) librxcompat.$(OBJEXT) json/*.json

if CROSS_COMPILING
library_profiles.c: builtin_profiles.c
	$(AM_V_GEN)cp builtin_profiles.c $@
else
noinst_PROGRAMS = profile-to-json
profile_to_json_SOURCES = src/tools/profile_to_json.c
profile_to_json_LDADD = src/project/memory.$(OBJEXT) libcore.la $(FYAML_LIBS)

library_profiles.c: $(profiles) profile-to-json$(EXEEXT) src/base/embed.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) json && set -- && for profile in $(profiles); do \
		json=json/$$(basename $$profile .yaml).json && set -- "$$@" $$json && \
		./profile-to-json$(EXEEXT) '$(srcdir)'/dialects/$${profile##*/} >$$json || exit; \
	done && $(SHELL) '$(srcdir)/src/base/embed.sh' rx_builtin_profiles "$$@" >$@.tmp && mv $@.tmp $@
endif

if SHARED_LIBRARY
lib_LTLIBRARIES = librxcompat.la
librxcompat_la_SOURCES =
librxcompat_la_LIBADD = libapi.la libcore.la $(FYAML_LIBS)
librxcompat_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^rxc_'
endif

## Linked into one object first, so that every name but those of the header can be made local.
if STATIC_LIBRARY
lib_LIBRARIES = librxcompat.a
librxcompat_a_SOURCES =
librxcompat_a_LIBADD = librxcompat.$(OBJEXT)
endif

librxcompat.$(OBJEXT): libapi.la libcore.la
	$(AM_V_GEN)$(LIBTOOL) $(AM_V_lt) --tag=CC --mode=link $(CC) -o $@ \
		$(libapi_la_OBJECTS) $(libcore_la_OBJECTS)
	$(AM_V_at)$(OBJCOPY) --localize-hidden $@ || { rm -f $@; exit 1; }

## The Python package with the library beside it, as the wheel has it. Put `python` on PYTHONPATH.
python_package = \
	src/python/rxcompat/__init__.py \
	src/python/rxcompat/_answers.py \
	src/python/rxcompat/_errors.py \
	src/python/rxcompat/_exporter.py \
	src/python/rxcompat/_input.py \
	src/python/rxcompat/_library.py \
	src/python/rxcompat/_report.py \
	src/python/rxcompat/py.typed

python-package: $(lib_LTLIBRARIES)
	rm -rf python
if SHARED_LIBRARY
	$(MKDIR_P) python/rxcompat
	cd '$(srcdir)' && cp $(python_package) '$(abs_builddir)/python/rxcompat'
	. ./librxcompat.la && cp ".libs/$$dlname" python/rxcompat/librxcompat.so
endif

probedir = $(pkgdatadir)/rxprobe
probe_enginesdir = $(probedir)/engines

## Shell completion, which the program writes itself, so a cross build has none.

if !CROSS_COMPILING
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
bashcompletion_DATA = completion/rxcompat
zshcompletion_DATA = completion/_rxcompat
fishcompletion_DATA = completion/rxcompat.fish
completions = $(bashcompletion_DATA) $(zshcompletion_DATA) $(fishcompletion_DATA)
CLEANFILES += $(completions)

$(completions): rxcompat$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && \
		case $@ in *.fish) shell=fish ;; */_*) shell=zsh ;; *) shell=bash ;; esac && \
		./rxcompat$(EXEEXT) completion $$shell >$@.tmp && mv $@.tmp $@
endif

## Tests

unit_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CUNIT_CFLAGS) \
	-DRX_SOURCE_DIR='"$(abs_srcdir)"'

if HAVE_CUNIT
check_PROGRAMS = unit-tests
unit_tests_CPPFLAGS = $(unit_cppflags)
nodist_EXTRA_unit_tests_SOURCES = cxx_linker.cc
unit_tests_LDADD = $(LDADD) $(CUNIT_LIBS)

check-unit: unit-tests$(EXEEXT)
	./unit-tests$(EXEEXT)
else
check-unit:
	@echo 'Install CUnit (libcunit1-dev on Debian and Ubuntu), then configure again.' >&2; exit 1
endif

## A sanitizer's usual exit status is 1, which a test would take for "there are findings".
python_tests = RXCOMPAT='$(abs_builddir)/rxcompat$(EXEEXT)' PYTHONDONTWRITEBYTECODE=1 \
	PYTHONPATH='$(abs_srcdir)/src/verify/probe' \
	ASAN_OPTIONS="exitcode=99:$$ASAN_OPTIONS" UBSAN_OPTIONS="exitcode=99:$$UBSAN_OPTIONS" \
	$(SHELL) '$(abs_srcdir)/tests/run-python' "$$(command -v $(PYTHON))"

## CLI_TESTS may name some of the modules.
check-cli: rxcompat$(EXEEXT)
	$(python_tests) '$(abs_srcdir)/tests/cli' $(CLI_TESTS)

check-probe:
	$(python_tests) '$(abs_srcdir)/tests/probe'

## Installs the library alone, below the build directory, and builds programs against that copy.
stage = $(abs_builddir)/stage
library_tests = STAGE='$(stage)' COMPILER='$(CC) $(SANITIZER_FLAGS) $(CFLAGS)' \
	$(python_tests) '$(abs_srcdir)/tests/library'

stage-library: $(lib_LTLIBRARIES) $(lib_LIBRARIES)
	rm -rf '$(stage)'
	$(MAKE) $(AM_MAKEFLAGS) install-libLTLIBRARIES install-libLIBRARIES install-includeHEADERS \
		install-pkgconfigDATA DESTDIR='$(stage)' >stage.log 2>&1 || { cat stage.log; exit 1; }

check-library: stage-library python-package rxcompat$(EXEEXT)
	$(library_tests)

## The part that does not need the program.
check-example: stage-library
	$(library_tests) test_example

clean-local:
	rm -rf '$(stage)' stage.log python

check-local: check-unit check-cli check-library check-probe

## Runs PCRE2, RE2 or Oniguruma for the conformance run.
EXTRA_PROGRAMS = library-driver
CLEANFILES += $(EXTRA_PROGRAMS)
library_driver_SOURCES = tests/conformance/library_driver.c
nodist_EXTRA_library_driver_SOURCES = cxx_linker.cc

## Compares rxcompat with the real backends. PWD is where make was called, even with -C, so
## relative paths in INVENTORY and CONFORMANCE_FLAGS mean what the caller expects.
conformance: rxcompat$(EXEEXT) library-driver$(EXEEXT)
	cd '$(PWD)' && PYTHONDONTWRITEBYTECODE=1 '$(abs_srcdir)/tests/conformance/run' \
		--rxcompat '$(abs_builddir)/rxcompat$(EXEEXT)' $(CONFORMANCE_FLAGS) $(INVENTORY)

## Measures speed beside the real backends; see docs/performance.md.
bench: rxcompat$(EXEEXT) python-package
	cd '$(PWD)' && PYTHONDONTWRITEBYTECODE=1 '$(abs_srcdir)/tests/bench/run' \
		--rxcompat '$(abs_builddir)/rxcompat$(EXEEXT)' $(BENCH_FLAGS) $(INVENTORY)

fuzz_drivers = tests/fuzz/support/failure.c tests/fuzz/support/libfuzzer.c \
	tests/fuzz/support/splice.c tests/fuzz/whole/commands.c tests/fuzz/whole/library.c

## Needs Clang and libFuzzer; see docs/fuzzing.md. The unit tests hold the same harnesses.
fuzz:
	'$(abs_srcdir)/tests/fuzz/run' --directory fuzz $(FUZZ_FLAGS)

## Writes dist/rxcompat-*.whl, which carries its libraries and their notices.
wheel:
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) '$(abs_srcdir)/src/python/rxcompat_build.py' dist

TIDY_FILES = $(libcore_la_SOURCES) $(libprogram_a_SOURCES) $(rxcompat_SOURCES) \
	$(libapi_la_SOURCES) $(profile_to_json_SOURCES) \
	$(unit_tests_SOURCES) $(library_driver_SOURCES) $(fuzz_drivers)
TIDY_JOBS = 2

tidy:
	@printf '$(srcdir)/%s\n' $(TIDY_FILES) | grep '\.c$$' | xargs -P $(TIDY_JOBS) -I {} \
		clang-tidy --quiet {} -- $(DEFS) $(unit_cppflags) $(AM_CFLAGS) -fno-caret-diagnostics
	@printf '$(srcdir)/%s\n' $(TIDY_FILES) | grep '\.cc$$' | xargs -I {} \
		clang-tidy --quiet {} -- $(DEFS) $(AM_CPPFLAGS) $(AM_CXXFLAGS) -fno-caret-diagnostics

dist-hook:
	chmod -R u+w '$(distdir)'
	find '$(distdir)' -name __pycache__ -prune -exec rm -rf {} +

.PHONY: bench check-unit check-cli check-example check-library check-probe conformance fuzz \
	python-package stage-library tidy wheel

## Files. .ci/lint reports any that are missing here.

profiles = \
	dialects/anthropic-2026-12-31.yaml \
	dialects/ecma.yaml \
	dialects/gemini-2026-12-31.yaml \
	dialects/guidance-0.7.30.yaml \
	dialects/guidance-1.3.0.yaml \
	dialects/guidance-1.7.6.yaml \
	dialects/guidance-1.9.1.yaml \
	dialects/llama.cpp-b12651.yaml \
	dialects/llama.cpp-b6170.yaml \
	dialects/llama.cpp-b9222.yaml \
	dialects/lmfe-0.11.3.yaml \
	dialects/ollama-0.24.yaml \
	dialects/oniguruma.yaml \
	dialects/openai-2025-03-22.yaml \
	dialects/openai-2026-12-31.yaml \
	dialects/outlines-0.1.11.yaml \
	dialects/outlines-0.2.11.yaml \
	dialects/outlines-0.2.14.yaml \
	dialects/pcre2.yaml \
	dialects/python.yaml \
	dialects/re2.yaml \
	dialects/rust.yaml \
	dialects/vllm-0.11.1.yaml \
	dialects/sglang-1.0.yaml \
	dialects/vllm-0.11.yaml \
	dialects/vllm-0.12.yaml \
	dialects/vllm-0.17.yaml \
	dialects/vllm-0.24.yaml \
	dialects/vllm-0.30.yaml \
	dialects/vllm-0.31.yaml \
	dialects/vllm-0.32.yaml \
	dialects/vllm-0.33.yaml \
	dialects/vllm-0.35.yaml \
	dialects/vllm-0.36.yaml \
	dialects/xgrammar-0.1.25.yaml \
	dialects/xgrammar-0.1.29.yaml \
	dialects/xgrammar-0.2.3.yaml \
	dialects/xgrammar-0.2.7.yaml \
	dialects/xgrammar-0.2.8.yaml \
	dialects/xgrammar-0.2.9.yaml

samples = \
	corpus/samples/addresses.txt \
	corpus/samples/dates.txt \
	corpus/samples/edges.jsonl \
	corpus/samples/identifiers.txt \
	corpus/samples/numbers.txt \
	corpus/samples/quotes.txt \
	corpus/samples/scripts.txt

libcore_la_SOURCES =
libprogram_a_SOURCES =
include src/base/local.mk
include src/document/local.mk
include src/dialect/local.mk
include src/result/local.mk
include src/regex/local.mk
include src/schema/local.mk
include src/sdk/local.mk
include src/grammar/local.mk
include src/server/local.mk
include src/extract/local.mk
include src/check/local.mk
include src/report/local.mk
include src/adapt/local.mk
include src/api/local.mk
include src/project/local.mk
include src/verify/local.mk
include src/formats/local.mk
include src/cli/local.mk

unit_tests_SOURCES = \
	tests/unit/analyze_test.c \
	tests/unit/answers.c \
	tests/unit/answers.h \
	tests/unit/arena_test.c \
	tests/unit/atomic_file_test.c \
	tests/unit/buffer_test.c \
	tests/unit/dialect_test.c \
	tests/unit/dialects.c \
	tests/unit/dialects.h \
	tests/unit/document_test.c \
	tests/unit/edit_test.c \
	tests/unit/engine_test.c \
	tests/unit/extract_test.c \
	tests/unit/fix_test.c \
	tests/unit/fold_test.c \
	tests/unit/javascript_token_test.c \
	tests/unit/keyword_pointer.h \
	tests/unit/kinds_test.c \
	tests/unit/language_test.c \
	tests/unit/large_counts_test.c \
	tests/unit/live.c \
	tests/unit/live.h \
	tests/unit/live_cases.c \
	tests/unit/live_test.c \
	tests/unit/main.c \
	tests/unit/memory_test.c \
	tests/unit/naive.c \
	tests/unit/naive.h \
	tests/unit/parse_test.c \
	tests/unit/pipeline_test.c \
	tests/unit/print_test.c \
	tests/unit/property_test.c \
	tests/unit/python_token_test.c \
	tests/unit/registry_test.c \
	tests/unit/replay.c \
	tests/unit/replay.h \
	tests/unit/replay_keywords_test.c \
	tests/unit/replay_test.c \
	tests/unit/server_test.c \
	tests/unit/set_test.c \
	tests/unit/source_file_test.c \
	tests/unit/spelling_test.c \
	tests/unit/suggest_test.c \
	tests/unit/schema_graph_test.c \
	tests/unit/keyword_support_test.c \
	tests/unit/number_test.c \
	tests/unit/terminal_test.c \
	tests/unit/text_map_test.c \
	tests/unit/text_report_test.c \
	tests/unit/text_lengths_test.c \
	tests/unit/text_test.c \
	tests/unit/unit.h \
	tests/unit/utf8_test.c \
	tests/unit/versions_test.c

unit_tests_SOURCES += \
	tests/fuzz/adapt.c \
	tests/fuzz/answer.c \
	tests/fuzz/baseline.c \
	tests/fuzz/bnf.c \
	tests/fuzz/compare.c \
	tests/fuzz/config.c \
	tests/fuzz/fix.c \
	tests/fuzz/init.c \
	tests/fuzz/javascript.c \
	tests/fuzz/json.c \
	tests/fuzz/lark.c \
	tests/fuzz/lock.c \
	tests/fuzz/models.c \
	tests/fuzz/pins.c \
	tests/fuzz/profile.c \
	tests/fuzz/python.c \
	tests/fuzz/regex.c \
	tests/fuzz/request.c \
	tests/fuzz/samples.c \
	tests/fuzz/sdk.c \
	tests/fuzz/support/checking.c \
	tests/fuzz/support/checking.h \
	tests/fuzz/support/grammars.c \
	tests/fuzz/support/grammars.h \
	tests/fuzz/support/harness.c \
	tests/fuzz/support/harness.h \
	tests/fuzz/support/kept_inputs_test.c \
	tests/fuzz/support/reading.c \
	tests/fuzz/support/reading.h \
	tests/fuzz/support/referee.c \
	tests/fuzz/support/referee.h \
	tests/fuzz/tag.c \
	tests/fuzz/yaml.c

dist_probe_DATA = \
	src/verify/probe/rxprobe/__init__.py \
	src/verify/probe/rxprobe/__main__.py \
	src/verify/probe/rxprobe/cli.py \
	src/verify/probe/rxprobe/decoder.py \
	src/verify/probe/rxprobe/document_walk.py \
	src/verify/probe/rxprobe/engine.py \
	src/verify/probe/rxprobe/json_text.py \
	src/verify/probe/rxprobe/launch.py \
	src/verify/probe/rxprobe/pointers.py \
	src/verify/probe/rxprobe/probe.py \
	src/verify/probe/rxprobe/protocol.py \
	src/verify/probe/rxprobe/search.py \
	src/verify/probe/rxprobe/validator.py \
	src/verify/probe/rxprobe/walk.py \
	src/verify/probe/rxprobe/worker.py

dist_probe_engines_DATA = \
	src/verify/probe/rxprobe/engines/__init__.py \
	src/verify/probe/rxprobe/engines/ecma.js \
	src/verify/probe/rxprobe/engines/ecma.py \
	src/verify/probe/rxprobe/engines/guidance.py \
	src/verify/probe/rxprobe/engines/jsonschema.py \
	src/verify/probe/rxprobe/engines/llama_cpp.py \
	src/verify/probe/rxprobe/engines/llama_values.py \
	src/verify/probe/rxprobe/engines/lmfe.py \
	src/verify/probe/rxprobe/engines/ollama.py \
	src/verify/probe/rxprobe/engines/outlines.py \
	src/verify/probe/rxprobe/engines/outlines_fsm.py \
	src/verify/probe/rxprobe/engines/python.py \
	src/verify/probe/rxprobe/engines/rust.py \
	src/verify/probe/rxprobe/engines/xgrammar.py

dist_man_MANS = \
	man/rxcompat-audit.1 \
	man/rxcompat-check.1 \
	man/rxcompat-compare.1 \
	man/rxcompat-completion.1 \
	man/rxcompat-config.5 \
	man/rxcompat-decide.1 \
	man/rxcompat-dialect.5 \
	man/rxcompat-dialects.1 \
	man/rxcompat-explain.1 \
	man/rxcompat-extract.1 \
	man/rxcompat-fix.1 \
	man/rxcompat-adapt.1 \
	man/rxcompat-init.1 \
	man/rxcompat-input.5 \
	man/rxcompat-json.5 \
	man/rxcompat-grammars.5 \
	man/rxcompat-keywords.5 \
	man/rxcompat-limits.7 \
	man/rxcompat-lock.1 \
	man/rxcompat-lock.5 \
	man/rxcompat-match.1 \
	man/rxcompat-replay.1 \
	man/rxcompat-results.7 \
	man/rxcompat-sdks.5 \
	man/rxcompat-server.5 \
	man/rxcompat-targets.7 \
	man/rxcompat-verify.1 \
	man/rxcompat.1 \
	man/rxcompat.3

## No directory is named that also holds objects in the build, as those would be packed too.
EXTRA_DIST = \
	$(profiles) \
	.ci \
	.clang-format \
	.clang-tidy \
	.pre-commit-hooks.yaml \
	CHANGELOG.md \
	CONTRIBUTING.md \
	README.md \
	bootstrap \
	corpus \
	docs \
	pyproject.toml \
	src/base/embed.sh \
	src/python/rxcompat_build.py \
	src/python/rxcompat_libraries.py \
	src/formats/page/audit.css \
	src/formats/page/audit.js \
	$(exporters) \
	$(python_package) \
	src/rxcompat.pc.in \
	src/base/unicode/LICENSE-UNICODE \
	src/base/unicode/generator/generate.py \
	src/base/unicode/generator/ucd.py \
	tests/bench \
	tests/cli \
	tests/conformance/conformance \
	tests/conformance/live_replay \
	tests/conformance/live-replay \
	tests/conformance/requirements.txt \
	tests/conformance/run \
	tests/conformance/sdk_schemas \
	tests/conformance/sdks \
	tests/conformance/source_models \
	tests/conformance/source-models-node \
	tests/conformance/source-models-python \
	tests/conformance/source_tools \
	tests/conformance/server_requests \
	tests/conformance/server-requests \
	tests/conformance/with-engines \
	tests/fuzz/build.mk \
	tests/fuzz/grammar.dict \
	tests/fuzz/inputs \
	tests/fuzz/regex.dict \
	tests/fuzz/run \
	tests/fuzz/seed \
	$(fuzz_drivers) \
	tests/fuzz/text.dict \
	tests/library \
	tests/probe \
	tests/requirements.txt \
	tests/run-python
