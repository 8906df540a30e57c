librxcompat_a_SOURCES += \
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
	src/replay/trial.h
