AC_PREREQ([2.69])
AC_INIT([rxcompat], [0.1.0])
AC_CONFIG_SRCDIR([src/base/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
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

AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([rxcompat needs POSIX threads])])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config, then run autoreconf again])])
PKG_PROG_PKG_CONFIG
PKG_CHECK_MODULES([FYAML], [libfyaml], [],
  [AC_MSG_ERROR([pkg-config cannot find libfyaml; on Debian and Ubuntu, install libfyaml-dev])])
PKG_CHECK_MODULES([CUNIT], [cunit], [have_cunit=yes],
  [AC_MSG_WARN([pkg-config cannot find CUnit, so 'make check' will not work])])
AM_CONDITIONAL([HAVE_CUNIT], [test "$have_cunit" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
