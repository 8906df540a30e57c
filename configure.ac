AC_PREREQ([2.69])
AC_INIT([rxcompat], [0.1.0])
AC_CONFIG_SRCDIR([src/base/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign no-define subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
m4_ifndef([LT_INIT], [m4_fatal([install libtool, then run autoreconf again])])
LT_INIT([pic-only])
AM_CONDITIONAL([SHARED_LIBRARY], [test "$enable_shared" = yes])
AM_CONDITIONAL([STATIC_LIBRARY], [test "$enable_static" = yes])
dnl Where there is none, as on macOS, the linker itself makes hidden names local.
AC_CHECK_TOOL([OBJCOPY], [objcopy], [:])
AC_ARG_VAR([PYTHON], [Python 3, which only the tests and the probe need])
AC_CHECK_PROGS([PYTHON], [python3 python], [python3])

# RX_REQUIRE_FLAGS(FLAGS, MESSAGE): stops unless the C compiler builds a program with FLAGS.
AC_DEFUN([RX_REQUIRE_FLAGS], [
  AC_MSG_CHECKING([whether $CC accepts $1])
  rx_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS $1"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([$2])])
  CFLAGS=$rx_saved_cflags])

AC_SUBST([WARNING_FLAGS], ["-Wall -Wextra"])
RX_REQUIRE_FLAGS([-std=c11 $WARNING_FLAGS], [rxcompat needs a C11 compiler such as GCC or Clang])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers],
    [build with AddressSanitizer and UndefinedBehaviorSanitizer])])
AC_SUBST([SANITIZER_FLAGS])
AS_IF([test "$enable_sanitizers" = yes], [
  SANITIZER_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
  RX_REQUIRE_FLAGS([$SANITIZER_FLAGS], [--enable-sanitizers needs the ASan and UBSan libraries])])

AC_SEARCH_LIBS([iconv_open], [iconv], [], [AC_MSG_ERROR([rxcompat needs iconv])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([rxcompat needs POSIX threads])])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config, then run autoreconf again])])
PKG_PROG_PKG_CONFIG

# RX_REQUIRE_MODULE(PREFIX, MODULE, DEBIAN-PACKAGE)
AC_DEFUN([RX_REQUIRE_MODULE], [PKG_CHECK_MODULES([$1], [$2], [],
  [AC_MSG_ERROR([pkg-config cannot find $2; on Debian and Ubuntu, install $3])])])

RX_REQUIRE_MODULE([FYAML], [libfyaml], [libfyaml-dev])
RX_REQUIRE_MODULE([PCRE2], [libpcre2-8 >= 10.30], [libpcre2-dev])
RX_REQUIRE_MODULE([ONIGURUMA], [oniguruma >= 6.9.8], [libonig-dev])
# Only its headers: the library is loaded when it is needed.
RX_REQUIRE_MODULE([CURL], [libcurl >= 7.62], [libcurl4-openssl-dev])
AC_SEARCH_LIBS([dlopen], [dl], [], [AC_MSG_ERROR([rxcompat needs dlopen])])
RX_REQUIRE_MODULE([RE2], [re2], [libre2-dev])
AS_IF([rx_re2_version=$($PKG_CONFIG --modversion re2 2>/dev/null)],
  [AC_DEFINE_UNQUOTED([RX_RE2_VERSION], ["$rx_re2_version"], [RE2 has no call for its version.])])

# Abseil, which RE2 needs from 2023 on, wants C++17. Some re2.pc files name an older standard, so
# ours comes last.
AC_SUBST([RE2_CXXFLAGS], ["$RE2_CFLAGS -std=c++17"])
AC_LANG_PUSH([C++])
AC_MSG_CHECKING([whether $CXX builds a program with RE2])
rx_saved_cxxflags=$CXXFLAGS rx_saved_libs=$LIBS
CXXFLAGS="$RE2_CXXFLAGS $CXXFLAGS" LIBS="$RE2_LIBS $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <re2/re2.h>]], [[return !RE2("a").ok();]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([rxcompat needs a C++17 compiler for RE2; config.log has the cause])])
CXXFLAGS=$rx_saved_cxxflags LIBS=$rx_saved_libs
AC_LANG_POP([C++])

PKG_CHECK_MODULES([CUNIT], [cunit], [have_cunit=yes],
  [AC_MSG_WARN([pkg-config cannot find CUnit, so 'make check' will not work])])
AM_CONDITIONAL([HAVE_CUNIT], [test "$have_cunit" = yes])

AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

AC_CONFIG_FILES([Makefile rxcompat.pc:src/rxcompat.pc.in])
AC_OUTPUT
