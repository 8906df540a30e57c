libprogram_a_SOURCES += \
	src/verify/engines/engine.c src/verify/engines/engine.h \
	src/verify/engines/library.h \
	src/verify/engines/oniguruma.c \
	src/verify/engines/pcre2.c \
	src/verify/engines/re2_library.cc \
	src/verify/export/exports.c src/verify/export/exports.h \
	src/verify/export/import.c src/verify/export/import.h \
	src/verify/export/mcp.c src/verify/export/mcp.h \
	src/verify/probe/cases.c \
	src/verify/probe/child.c src/verify/probe/child.h \
	src/verify/probe/cross_check.c src/verify/probe/cross_check.h \
	src/verify/probe/grammar_cross_check.c src/verify/probe/grammar_cross_check.h \
	src/verify/probe/invalid_documents.c src/verify/probe/invalid_documents.h \
	src/verify/probe/probe.c src/verify/probe/probe.h \
	src/verify/probe/schema_cross_check.c src/verify/probe/schema_cross_check.h \
	src/verify/probe/session.c src/verify/probe/session.h \
	src/verify/probe/validate.c src/verify/probe/validate.h \
	src/verify/replay/address.c \
	src/verify/replay/answer.c src/verify/replay/answer.h \
	src/verify/replay/answer_parts.c src/verify/replay/answer_parts.h \
	src/verify/replay/business_rule.c src/verify/replay/business_rule.h \
	src/verify/replay/changes.c src/verify/replay/changes.h \
	src/verify/replay/chat.c src/verify/replay/chat.h \
	src/verify/replay/connection.c src/verify/replay/connection.h \
	src/verify/replay/echo.c \
	src/verify/replay/endpoint.c \
	src/verify/replay/exchange.h \
	src/verify/replay/extra_body.c \
	src/verify/replay/grammar_output.c src/verify/replay/grammar_output.h \
	src/verify/replay/http.c src/verify/replay/http.h \
	src/verify/replay/libcurl.c src/verify/replay/libcurl.h \
	src/verify/replay/plan.c src/verify/replay/plan.h \
	src/verify/replay/recognise.c src/verify/replay/recognise.h \
	src/verify/replay/record.c src/verify/replay/record.h \
	src/verify/replay/request.c src/verify/replay/request.h \
	src/verify/replay/saved_read.c \
	src/verify/replay/saved_write.c \
	src/verify/replay/secrets.c src/verify/replay/secrets.h \
	src/verify/replay/trial.c src/verify/replay/trial.h \
	src/verify/samples/generate.c \
	src/verify/samples/matrix.c src/verify/samples/matrix.h \
	src/verify/samples/sample.c src/verify/samples/sample.h \
	src/verify/samples/sample_file.c \
	src/verify/samples/sampler.c src/verify/samples/sampler.h \
	src/verify/samples/walk.c src/verify/samples/walk.h
