AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/src $(FYAML_CFLAGS) $(PCRE2_CFLAGS) \
	$(ONIGURUMA_CFLAGS) $(CURL_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNING_FLAGS) $(SANITIZER_FLAGS)
AM_CXXFLAGS = $(RE2_CXXFLAGS) $(WARNING_FLAGS) $(SANITIZER_FLAGS)
ARFLAGS = cr
LDADD = librxcompat.a $(FYAML_LIBS) $(PCRE2_LIBS) $(ONIGURUMA_LIBS) $(RE2_LIBS)

## The program, and a library of all but its command line, which the unit tests share.

bin_PROGRAMS = rxcompat
noinst_LIBRARIES = librxcompat.a
nodist_librxcompat_a_SOURCES = builtin_page.c builtin_probe.c builtin_profiles.c builtin_samples.c
CLEANFILES = $(nodist_librxcompat_a_SOURCES)
## Naming a C++ source, which is never built, makes Automake link with the C++ compiler for RE2.
nodist_EXTRA_rxcompat_SOURCES = cxx_linker.cc

embed = cd $(srcdir) && $(SHELL) src/base/embed.sh

builtin_profiles.c: $(profiles) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_builtin_profiles $(profiles)) >$@.tmp && mv $@.tmp $@

builtin_probe.c: $(dist_probe_DATA) $(dist_probe_engines_DATA) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_probe_files $(dist_probe_DATA)) >$@.tmp
	$(AM_V_at)($(embed) rx_probe_engine_files $(dist_probe_engines_DATA)) >>$@.tmp && mv $@.tmp $@

page = src/report/page/audit.css src/report/page/audit.js

builtin_page.c: $(page) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_page_files $(page)) >$@.tmp && mv $@.tmp $@

builtin_samples.c: $(samples) src/base/embed.sh Makefile
	$(AM_V_GEN)($(embed) rx_builtin_samples $(samples)) >$@.tmp && mv $@.tmp $@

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
	PYTHONPATH='$(abs_srcdir)/src/probe' \
	ASAN_OPTIONS="exitcode=99:$$ASAN_OPTIONS" UBSAN_OPTIONS="exitcode=99:$$UBSAN_OPTIONS" \
	$(SHELL) '$(abs_srcdir)/tests/run-python' "$$(command -v $(PYTHON))"

## CLI_TESTS may name some of the modules.
check-cli: rxcompat$(EXEEXT)
	$(python_tests) '$(abs_srcdir)/tests/cli' $(CLI_TESTS)

check-probe:
	$(python_tests) '$(abs_srcdir)/tests/probe'

check-local: check-unit check-cli check-probe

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
bench: rxcompat$(EXEEXT)
	cd '$(PWD)' && PYTHONDONTWRITEBYTECODE=1 '$(abs_srcdir)/tests/bench/run' \
		--rxcompat '$(abs_builddir)/rxcompat$(EXEEXT)' $(BENCH_FLAGS) $(INVENTORY)

## Needs Clang and libFuzzer; see docs/fuzzing.md. The unit tests hold the same harnesses.
fuzz:
	'$(abs_srcdir)/tests/fuzz/run' --directory fuzz $(FUZZ_FLAGS)

## Writes dist/rxcompat-*.whl, which carries its libraries and their notices.
wheel:
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) '$(abs_srcdir)/src/packaging/rxcompat_build.py' dist

TIDY_FILES = $(librxcompat_a_SOURCES) $(rxcompat_SOURCES) $(unit_tests_SOURCES) \
	$(library_driver_SOURCES) tests/fuzz/support/libfuzzer.c
TIDY_JOBS = 2

tidy:
	@printf '$(srcdir)/%s\n' $(TIDY_FILES) | grep '\.c$$' | xargs -P $(TIDY_JOBS) -I {} \
		clang-tidy --quiet {} -- $(DEFS) $(unit_cppflags) $(AM_CFLAGS) -fno-caret-diagnostics
	@printf '$(srcdir)/%s\n' $(TIDY_FILES) | grep '\.cc$$' | xargs -I {} \
		clang-tidy --quiet {} -- $(DEFS) $(AM_CPPFLAGS) $(AM_CXXFLAGS) -fno-caret-diagnostics

dist-hook:
	chmod -R u+w '$(distdir)'
	find '$(distdir)' -name __pycache__ -prune -exec rm -rf {} +

.PHONY: bench check-unit check-cli check-probe conformance fuzz tidy wheel

## Files. .ci/lint reports any that are missing here.

profiles = \
	dialects/ecma.yaml \
	dialects/guidance-0.7.30.yaml \
	dialects/guidance-1.3.0.yaml \
	dialects/guidance-1.7.6.yaml \
	dialects/guidance-1.9.1.yaml \
	dialects/lmfe-0.11.3.yaml \
	dialects/oniguruma.yaml \
	dialects/outlines-0.2.11.yaml \
	dialects/outlines-0.2.14.yaml \
	dialects/pcre2.yaml \
	dialects/python.yaml \
	dialects/re2.yaml \
	dialects/rust.yaml \
	dialects/vllm-0.11.1.yaml \
	dialects/vllm-0.11.yaml \
	dialects/vllm-0.12.yaml \
	dialects/vllm-0.17.yaml \
	dialects/vllm-0.24.yaml \
	dialects/vllm-0.30.yaml \
	dialects/vllm-0.31.yaml \
	dialects/vllm-0.32.yaml \
	dialects/vllm-0.33.yaml \
	dialects/vllm-0.35.yaml \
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

librxcompat_a_SOURCES = \
	src/analysis/admission.c \
	src/analysis/admission.h \
	src/analysis/analyze.c \
	src/analysis/analyze.h \
	src/analysis/blame.c \
	src/analysis/blame.h \
	src/analysis/bounds.c \
	src/analysis/bounds.h \
	src/analysis/causes.c \
	src/analysis/causes.h \
	src/analysis/compare.c \
	src/analysis/compare.h \
	src/analysis/contract.c \
	src/analysis/contract.h \
	src/analysis/counts.c \
	src/analysis/counts.h \
	src/analysis/culprit.h \
	src/analysis/culprit_behaviour.c \
	src/analysis/culprit_construct.c \
	src/analysis/difference.c \
	src/analysis/difference.h \
	src/analysis/findings.c \
	src/analysis/findings.h \
	src/analysis/handled.c \
	src/analysis/handled.h \
	src/analysis/hazard.c \
	src/analysis/hazard.h \
	src/analysis/lengths.c \
	src/analysis/lengths.h \
	src/analysis/membership.c \
	src/analysis/membership.h \
	src/analysis/model.c \
	src/analysis/model.h \
	src/analysis/result.c \
	src/analysis/result.h \
	src/analysis/rule.c \
	src/analysis/rule.h \
	src/analysis/screen.c \
	src/analysis/screen.h \
	src/base/arena.c \
	src/base/arena.h \
	src/base/atomic_file.c \
	src/base/atomic_file.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/embedded.h \
	src/base/limits.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/suggest.c \
	src/base/suggest.h \
	src/base/table.c \
	src/base/table.h \
	src/base/text.c \
	src/base/text.h \
	src/base/utf8.c \
	src/base/utf8.h \
	src/base/workers.c \
	src/base/workers.h \
	src/dialect/catalog.c \
	src/dialect/catalog.h \
	src/dialect/condition.c \
	src/dialect/condition.h \
	src/dialect/context.c \
	src/dialect/context.h \
	src/dialect/find.c \
	src/dialect/handling.h \
	src/dialect/keyword_rules.h \
	src/dialect/load_condition.c \
	src/dialect/load_contexts.c \
	src/dialect/load_escapes.c \
	src/dialect/load_fields.c \
	src/dialect/load_keywords.c \
	src/dialect/load_profile.c \
	src/dialect/load_reader.c \
	src/dialect/load_server.c \
	src/dialect/load_sets.c \
	src/dialect/loader.h \
	src/dialect/lookup.c \
	src/dialect/lookup.h \
	src/dialect/profile.h \
	src/dialect/reader.c \
	src/dialect/reader.h \
	src/dialect/registry.c \
	src/dialect/registry.h \
	src/dialect/server.c \
	src/dialect/server.h \
	src/dialect/version.c \
	src/dialect/version.h \
	src/document/builder.c \
	src/document/builder.h \
	src/document/code_value.c \
	src/document/code_value.h \
	src/document/coding_line.c \
	src/document/coding_line.h \
	src/document/document.h \
	src/document/encoding.c \
	src/document/encoding.h \
	src/document/escape.c \
	src/document/escape.h \
	src/document/example.h \
	src/document/javascript_string.c \
	src/document/javascript_string.h \
	src/document/javascript_tokenizer.c \
	src/document/javascript_tokens.c \
	src/document/javascript_tokens.h \
	src/document/json.c \
	src/document/json_writer.c \
	src/document/json_writer.h \
	src/document/literal.c \
	src/document/literal.h \
	src/document/locate.c \
	src/document/python_string.c \
	src/document/python_string.h \
	src/document/python_tokens.c \
	src/document/python_tokens.h \
	src/document/source_file.c \
	src/document/source_file.h \
	src/document/spelling.c \
	src/document/spelling.h \
	src/document/text_map.c \
	src/document/text_map.h \
	src/document/value.c \
	src/document/value.h \
	src/document/value_writer.c \
	src/document/value_writer.h \
	src/document/yaml.c \
	src/document/yaml_marks.c \
	src/document/yaml_marks.h \
	src/document/yaml_merge.c \
	src/document/yaml_merge.h \
	src/document/yaml_scalar.c \
	src/document/yaml_scalar.h \
	src/edit/align.c \
	src/edit/align.h \
	src/edit/diff.c \
	src/edit/edit.c \
	src/edit/edit.h \
	src/edit/lengths.c \
	src/edit/lengths.h \
	src/edit/read_back.c \
	src/edit/regexp.c \
	src/edit/regexp.h \
	src/edit/respell.c \
	src/edit/respell.h \
	src/edit/save.c \
	src/edit/site.c \
	src/edit/site.h \
	src/edit/style.c \
	src/edit/style.h \
	src/edit/usage.c \
	src/edit/usage.h \
	src/engines/engine.c \
	src/engines/engine.h \
	src/engines/library.h \
	src/engines/oniguruma.c \
	src/engines/pcre2.c \
	src/engines/re2.c \
	src/engines/re2_wrapper.cc \
	src/engines/re2_wrapper.h \
	src/fix/ambiguity.c \
	src/fix/characters.c \
	src/fix/draft.c \
	src/fix/draft.h \
	src/fix/edges.c \
	src/fix/eliminate.c \
	src/fix/fix.c \
	src/fix/fix.h \
	src/fix/lengths.c \
	src/fix/machine.c \
	src/fix/machine.h \
	src/fix/obstacle.c \
	src/fix/obstacle.h \
	src/fix/order.c \
	src/fix/proof.c \
	src/fix/proof.h \
	src/fix/rebuild.c \
	src/fix/repeats.c \
	src/fix/respell.c \
	src/fix/respell_set.c \
	src/fix/tidy.c \
	src/fix/tidy.h \
	src/fix/tighten.c \
	src/fix/tree.c \
	src/inventory/announce.c \
	src/inventory/announce.h \
	src/inventory/code.c \
	src/inventory/code.h \
	src/inventory/code_literal.c \
	src/inventory/comments.c \
	src/inventory/comments.h \
	src/inventory/constraints.c \
	src/inventory/constraints.h \
	src/inventory/directory.c \
	src/inventory/entry.c \
	src/inventory/entry.h \
	src/inventory/evidence.c \
	src/inventory/evidence.h \
	src/inventory/examples.c \
	src/inventory/examples.h \
	src/inventory/file.c \
	src/inventory/file.h \
	src/inventory/gitignore.c \
	src/inventory/gitignore.h \
	src/inventory/glob.c \
	src/inventory/glob.h \
	src/inventory/inventory.h \
	src/inventory/inventory_file.c \
	src/inventory/javascript.c \
	src/inventory/javascript_chain.c \
	src/inventory/javascript_chain.h \
	src/inventory/javascript_flags.c \
	src/inventory/javascript_flags.h \
	src/inventory/javascript_resolve.c \
	src/inventory/javascript_scope.c \
	src/inventory/javascript_scope.h \
	src/inventory/javascript_value.c \
	src/inventory/javascript_value.h \
	src/inventory/javascript_zod.c \
	src/inventory/javascript_zod.h \
	src/inventory/keywords.c \
	src/inventory/keywords.h \
	src/inventory/marks.c \
	src/inventory/marks.h \
	src/inventory/mentions.c \
	src/inventory/mentions.h \
	src/inventory/negation.c \
	src/inventory/negation.h \
	src/inventory/openapi.c \
	src/inventory/openapi.h \
	src/inventory/other_kinds.c \
	src/inventory/other_kinds.h \
	src/inventory/outline.c \
	src/inventory/outline.h \
	src/inventory/path.c \
	src/inventory/path.h \
	src/inventory/pins.c \
	src/inventory/pins.h \
	src/inventory/python.c \
	src/inventory/python_flags.c \
	src/inventory/python_flags.h \
	src/inventory/python_model.c \
	src/inventory/python_model.h \
	src/inventory/python_module.c \
	src/inventory/python_module.h \
	src/inventory/python_range.c \
	src/inventory/python_value.c \
	src/inventory/python_value.h \
	src/inventory/reader.c \
	src/inventory/reader.h \
	src/inventory/reference.c \
	src/inventory/reference.h \
	src/inventory/request.c \
	src/inventory/request.h \
	src/inventory/schema.c \
	src/inventory/schema_roles.c \
	src/inventory/schema_roles.h \
	src/language/alphabet.c \
	src/language/alphabet.h \
	src/language/alphabet_escapes.c \
	src/language/boolean.c \
	src/language/build.c \
	src/language/build_assertion.c \
	src/language/build_atomic.c \
	src/language/build_in_place.c \
	src/language/build_match.c \
	src/language/build_ordered.c \
	src/language/builder.h \
	src/language/covers.c \
	src/language/covers.h \
	src/language/cut.c \
	src/language/cut.h \
	src/language/language.c \
	src/language/language.h \
	src/language/ordered.c \
	src/language/ordered.h \
	src/language/pasted_keys.c \
	src/language/pasted_keys.h \
	src/language/pool.c \
	src/language/repertoire.c \
	src/language/repertoire.h \
	src/language/search.c \
	src/language/search.h \
	src/language/size.c \
	src/language/size.h \
	src/language/spaces.c \
	src/language/spaces.h \
	src/language/spelling.c \
	src/language/spelling.h \
	src/language/step.c \
	src/language/step.h \
	src/language/term.c \
	src/language/term.h \
	src/lock/decisions.c \
	src/lock/decisions.h \
	src/lock/drift.c \
	src/lock/drift.h \
	src/lock/format.h \
	src/lock/json_text.c \
	src/lock/json_text.h \
	src/lock/lock.c \
	src/lock/lock.h \
	src/lock/match.c \
	src/lock/match.h \
	src/lock/path.c \
	src/lock/path.h \
	src/lock/read.c \
	src/lock/scalar.c \
	src/lock/scalar.h \
	src/lock/wording.c \
	src/lock/wording.h \
	src/lock/write.c \
	src/probe/cases.c \
	src/probe/cases.h \
	src/probe/child.c \
	src/probe/child.h \
	src/probe/instance.c \
	src/probe/instance.h \
	src/probe/negatives.c \
	src/probe/negatives.h \
	src/probe/probe.c \
	src/probe/probe.h \
	src/probe/trial.c \
	src/probe/trial.h \
	src/probe/validate.c \
	src/probe/validate.h \
	src/probe/verify.c \
	src/probe/verify.h \
	src/replay/address.c \
	src/replay/address.h \
	src/replay/answer.c \
	src/replay/answer.h \
	src/replay/business_rule.c \
	src/replay/business_rule.h \
	src/replay/changes.c \
	src/replay/changes.h \
	src/replay/chat.c \
	src/replay/chat.h \
	src/replay/echo.c \
	src/replay/echo.h \
	src/replay/exchange.c \
	src/replay/exchange.h \
	src/replay/http.c \
	src/replay/http.h \
	src/replay/libcurl.c \
	src/replay/libcurl.h \
	src/replay/record.c \
	src/replay/record.h \
	src/replay/saved.h \
	src/replay/saved_read.c \
	src/replay/saved_write.c \
	src/replay/trial.c \
	src/replay/trial.h \
	src/report/comparison.c \
	src/report/comparison.h \
	src/report/concise.c \
	src/report/constraint.c \
	src/report/constraint.h \
	src/report/csv.c \
	src/report/deployment.c \
	src/report/deployment.h \
	src/report/diagnostics.c \
	src/report/diagnostics.h \
	src/report/diff.c \
	src/report/diff.h \
	src/report/digest.c \
	src/report/digest.h \
	src/report/fix_text.c \
	src/report/fold.c \
	src/report/fold.h \
	src/report/github.c \
	src/report/html.c \
	src/report/html_text.c \
	src/report/html_text.h \
	src/report/json.c \
	src/report/json_constraint.c \
	src/report/json_constraint.h \
	src/report/json_deployment.c \
	src/report/json_deployment.h \
	src/report/json_frame.c \
	src/report/json_frame.h \
	src/report/lock_summary.c \
	src/report/markdown.c \
	src/report/matrix_json.c \
	src/report/matrix_text.c \
	src/report/message.c \
	src/report/message.h \
	src/report/order.c \
	src/report/order.h \
	src/report/path.c \
	src/report/path.h \
	src/report/rating.c \
	src/report/rating.h \
	src/report/remedy.h \
	src/report/replay.h \
	src/report/replay_changes.c \
	src/report/replay_text.c \
	src/report/report.c \
	src/report/report.h \
	src/report/review.c \
	src/report/review.h \
	src/report/sarif.c \
	src/report/sheet.c \
	src/report/sheet.h \
	src/report/snippet.c \
	src/report/snippet.h \
	src/report/spool.c \
	src/report/spool.h \
	src/report/standing.c \
	src/report/standing.h \
	src/report/table.c \
	src/report/table_totals.c \
	src/report/table_totals.h \
	src/report/terminal.c \
	src/report/terminal.h \
	src/report/text.c \
	src/report/verify_json.c \
	src/report/verify_text.c \
	src/report/verify_text.h \
	src/report/verify_trial_text.c \
	src/samples/gather.c \
	src/samples/gather.h \
	src/samples/generate.c \
	src/samples/generate.h \
	src/samples/matrix.c \
	src/samples/matrix.h \
	src/samples/sample.c \
	src/samples/sample.h \
	src/samples/sample_file.c \
	src/samples/walk.c \
	src/samples/walk.h \
	src/schema/assertions.c \
	src/schema/bundle.c \
	src/schema/bundle.h \
	src/schema/harm.c \
	src/schema/inspection.c \
	src/schema/inspection.h \
	src/schema/keyword_list.c \
	src/schema/keyword_list.h \
	src/schema/links.c \
	src/schema/overlap.c \
	src/schema/place.h \
	src/schema/refusals.c \
	src/schema/results.c \
	src/schema/specimens.c \
	src/schema/survey.c \
	src/schema/survey.h \
	src/schema/treatment.c \
	src/schema/validate.c \
	src/schema/vocabulary.c \
	src/schema/vocabulary.h \
	src/server/checks.c \
	src/server/checks.h \
	src/server/form.c \
	src/server/form.h \
	src/server/maps.c \
	src/server/maps.h \
	src/server/release.c \
	src/server/release.h \
	src/server/route.c \
	src/server/route.h \
	src/server/special_tokens.c \
	src/syntax/ast.c \
	src/syntax/ast.h \
	src/syntax/audience.c \
	src/syntax/audience.h \
	src/syntax/characters.c \
	src/syntax/check_size.c \
	src/syntax/check_structure.c \
	src/syntax/class_faults.c \
	src/syntax/class_faults.h \
	src/syntax/crossed_branches.c \
	src/syntax/escape.h \
	src/syntax/flatten.c \
	src/syntax/flatten.h \
	src/syntax/long_folds.c \
	src/syntax/merge_rounds.c \
	src/syntax/merge_rounds.h \
	src/syntax/pad_ahead.c \
	src/syntax/parse.c \
	src/syntax/parse.h \
	src/syntax/parse_capture.c \
	src/syntax/parse_class.c \
	src/syntax/parse_code.c \
	src/syntax/parse_conditional.c \
	src/syntax/parse_directive.c \
	src/syntax/parse_escape.c \
	src/syntax/parse_flags.c \
	src/syntax/parse_group.c \
	src/syntax/parse_posix.c \
	src/syntax/parse_property.c \
	src/syntax/parse_quantifier.c \
	src/syntax/parser.c \
	src/syntax/parser.h \
	src/syntax/partial_rounds.c \
	src/syntax/print.c \
	src/syntax/print.h \
	src/syntax/print_set.c \
	src/syntax/quirks.c \
	src/syntax/respell_class.c \
	src/syntax/search_quirks.c \
	src/syntax/symbols.c \
	src/syntax/symbols.h \
	src/unicode/fold.c \
	src/unicode/fold.h \
	src/unicode/generated/case_pairs.inc \
	src/unicode/generated/kinds.inc \
	src/unicode/generated/properties.inc \
	src/unicode/kinds.c \
	src/unicode/kinds.h \
	src/unicode/property.c \
	src/unicode/property.h \
	src/unicode/set.c \
	src/unicode/set.h \
	src/unicode/versions.h

rxcompat_SOURCES = \
	src/cli/advice.c \
	src/cli/advice.h \
	src/cli/audit.c \
	src/cli/baseline.c \
	src/cli/baseline.h \
	src/cli/bench.h \
	src/cli/check.c \
	src/cli/command.h \
	src/cli/compare.c \
	src/cli/completion.c \
	src/cli/completion.h \
	src/cli/completion_bash.c \
	src/cli/completion_fish.c \
	src/cli/completion_zsh.c \
	src/cli/config.c \
	src/cli/config.h \
	src/cli/console.c \
	src/cli/console.h \
	src/cli/dialect_finder.c \
	src/cli/dialect_finder.h \
	src/cli/dialects.c \
	src/cli/explain.c \
	src/cli/fix.c \
	src/cli/judge.c \
	src/cli/judge.h \
	src/cli/levels.c \
	src/cli/levels.h \
	src/cli/lint.c \
	src/cli/lint.h \
	src/cli/lock.c \
	src/cli/lock_entry.c \
	src/cli/lock_entry.h \
	src/cli/locks.c \
	src/cli/locks.h \
	src/cli/main.c \
	src/cli/match.c \
	src/cli/options.c \
	src/cli/options.h \
	src/cli/order.c \
	src/cli/order.h \
	src/cli/pins.c \
	src/cli/pins.h \
	src/cli/plan.c \
	src/cli/plan.h \
	src/cli/progress.c \
	src/cli/progress.h \
	src/cli/recorder.c \
	src/cli/recorder.h \
	src/cli/remarks.c \
	src/cli/remarks.h \
	src/cli/replay.c \
	src/cli/replay_compare.c \
	src/cli/replay_compare.h \
	src/cli/replay_plan.c \
	src/cli/replay_plan.h \
	src/cli/request.c \
	src/cli/request.h \
	src/cli/reread.c \
	src/cli/reread.h \
	src/cli/result_cache.c \
	src/cli/result_cache.h \
	src/cli/routing.c \
	src/cli/routing.h \
	src/cli/run.c \
	src/cli/run.h \
	src/cli/sampler.c \
	src/cli/sampler.h \
	src/cli/scope.c \
	src/cli/scope.h \
	src/cli/scout.c \
	src/cli/scout.h \
	src/cli/suppression.c \
	src/cli/suppression.h \
	src/cli/unseen.c \
	src/cli/unseen.h \
	src/cli/verify.c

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
	tests/unit/fix_test.c \
	tests/unit/fold_test.c \
	tests/unit/inventory_test.c \
	tests/unit/javascript_token_test.c \
	tests/unit/keyword_pointer.h \
	tests/unit/kinds_test.c \
	tests/unit/language_test.c \
	tests/unit/live.c \
	tests/unit/live.h \
	tests/unit/live_cases.c \
	tests/unit/live_test.c \
	tests/unit/main.c \
	tests/unit/memory_test.c \
	tests/unit/naive.c \
	tests/unit/naive.h \
	tests/unit/parse_test.c \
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
	tests/unit/survey_test.c \
	tests/unit/terminal_test.c \
	tests/unit/text_map_test.c \
	tests/unit/text_report_test.c \
	tests/unit/text_test.c \
	tests/unit/unit.h \
	tests/unit/utf8_test.c \
	tests/unit/versions_test.c

unit_tests_SOURCES += \
	tests/fuzz/fix.c \
	tests/fuzz/javascript.c \
	tests/fuzz/json.c \
	tests/fuzz/lock.c \
	tests/fuzz/profile.c \
	tests/fuzz/python.c \
	tests/fuzz/regex.c \
	tests/fuzz/support/harness.c \
	tests/fuzz/support/harness.h \
	tests/fuzz/support/kept_inputs_test.c \
	tests/fuzz/support/reading.c \
	tests/fuzz/support/reading.h \
	tests/fuzz/support/referee.c \
	tests/fuzz/support/referee.h \
	tests/fuzz/yaml.c

dist_probe_DATA = \
	src/probe/rxprobe/__init__.py \
	src/probe/rxprobe/__main__.py \
	src/probe/rxprobe/cli.py \
	src/probe/rxprobe/decoder.py \
	src/probe/rxprobe/engine.py \
	src/probe/rxprobe/json_text.py \
	src/probe/rxprobe/launch.py \
	src/probe/rxprobe/pointers.py \
	src/probe/rxprobe/probe.py \
	src/probe/rxprobe/protocol.py \
	src/probe/rxprobe/search.py \
	src/probe/rxprobe/validator.py \
	src/probe/rxprobe/walk.py \
	src/probe/rxprobe/worker.py

dist_probe_engines_DATA = \
	src/probe/rxprobe/engines/__init__.py \
	src/probe/rxprobe/engines/ecma.js \
	src/probe/rxprobe/engines/ecma.py \
	src/probe/rxprobe/engines/guidance.py \
	src/probe/rxprobe/engines/jsonschema.py \
	src/probe/rxprobe/engines/lmfe.py \
	src/probe/rxprobe/engines/outlines.py \
	src/probe/rxprobe/engines/python.py \
	src/probe/rxprobe/engines/rust.py \
	src/probe/rxprobe/engines/xgrammar.py

dist_man_MANS = \
	man/rxcompat-dialect.5 \
	man/rxcompat-keywords.5 \
	man/rxcompat-lock.1 \
	man/rxcompat-lock.5 \
	man/rxcompat-replay.1 \
	man/rxcompat-server.5 \
	man/rxcompat-verify.1 \
	man/rxcompat.1

## No directory is named that also holds objects in the build, as those would be packed too.
EXTRA_DIST = \
	$(profiles) \
	.ci \
	.clang-format \
	.clang-tidy \
	.pre-commit-hooks.yaml \
	README.md \
	bootstrap \
	corpus \
	docs \
	pyproject.toml \
	src/base/embed.sh \
	src/packaging/rxcompat_build.py \
	src/packaging/rxcompat_libraries.py \
	src/report/page/audit.css \
	src/report/page/audit.js \
	src/unicode/LICENSE-UNICODE \
	src/unicode/generator/generate.py \
	src/unicode/generator/ucd.py \
	tests/bench \
	tests/cli \
	tests/conformance/conformance \
	tests/conformance/requirements.txt \
	tests/conformance/run \
	tests/conformance/vllm_checks \
	tests/conformance/with-engines \
	tests/fuzz/build.mk \
	tests/fuzz/inputs \
	tests/fuzz/regex.dict \
	tests/fuzz/run \
	tests/fuzz/seed \
	tests/fuzz/support/libfuzzer.c \
	tests/fuzz/text.dict \
	tests/probe \
	tests/requirements.txt \
	tests/run-python
