libcore_la_SOURCES += \
	src/schema/assertions.c \
	src/schema/bundle.c src/schema/bundle.h \
	src/schema/case_faults.c \
	src/schema/compare_schemas.c src/schema/compare_schemas.h \
	src/schema/contradictions.c \
	src/schema/crossed_constants.c \
	src/schema/digit_ranges.c \
	src/schema/early_tuples.c \
	src/schema/emission_limits.c \
	src/schema/emitted_members.c \
	src/schema/example_document.c src/schema/example_document.h \
	src/schema/grammar_size.c \
	src/schema/graph.c src/schema/graph.h \
	src/schema/ignored_impact.c \
	src/schema/implication.c \
	src/schema/inspection.c src/schema/inspection.h \
	src/schema/instances.c \
	src/schema/keyword_list.c src/schema/keyword_list.h \
	src/schema/keyword_support.c src/schema/keyword_support.h \
	src/schema/lost_documents.c \
	src/schema/merged_members.c \
	src/schema/name_faults.c \
	src/schema/named_rules.c \
	src/schema/node.c \
	src/schema/number_range.c \
	src/schema/overlap.c \
	src/schema/place.h \
	src/schema/references.c \
	src/schema/refusals.c \
	src/schema/results.c \
	src/schema/roles.c src/schema/roles.h \
	src/schema/search.c src/schema/search.h \
	src/schema/search_arrays.c \
	src/schema/search_claims.c \
	src/schema/search_likeness.c \
	src/schema/search_numbers.c \
	src/schema/search_objects.c \
	src/schema/search_strings.c \
	src/schema/service_limits.c src/schema/service_limits.h \
	src/schema/shadowed_members.c \
	src/schema/size.c \
	src/schema/string_search.c \
	src/schema/text_lengths.c src/schema/text_lengths.h \
	src/schema/treatment.c \
	src/schema/types.c \
	src/schema/unread_patterns.c \
	src/schema/uri.c src/schema/uri.h \
	src/schema/validate.c \
	src/schema/vocabulary.c src/schema/vocabulary.h \
	src/schema/well_formed.c src/schema/well_formed.h \
	src/schema/witness_document.c src/schema/witness_document.h
