libcore_la_SOURCES += \
	src/document/builder.c src/document/builder.h \
	src/document/code_value.c src/document/code_value.h \
	src/document/document.h \
	src/document/encoding.c src/document/encoding.h \
	src/document/escape.c \
	src/document/example.h \
	src/document/json.c \
	src/document/json_writer.c src/document/json_writer.h \
	src/document/layout.h \
	src/document/literal.c src/document/literal.h \
	src/document/locate.c \
	src/document/marks.c src/document/marks.h \
	src/document/notebook.c src/document/notebook.h \
	src/document/number.c src/document/number.h \
	src/document/pointer.c src/document/pointer.h \
	src/document/source_file.c src/document/source_file.h \
	src/document/spelling.c src/document/spelling.h \
	src/document/value.c src/document/value.h \
	src/document/value_writer.c src/document/value_writer.h \
	src/document/yaml.c \
	src/document/yaml_merge.c \
	src/document/yaml_parts.h \
	src/document/yaml_punctuation.c \
	src/document/yaml_scalar.c
