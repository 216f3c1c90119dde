/* err.h and error.h: a message on standard error, and perhaps an exit. */
#include "../process/process.h"
#include "../stdio/stream.h"

unsigned error_message_count;
int error_one_per_line;
void (*error_print_progname)(void);

/* Looking a number up would add paths, so it is not done for a message that nobody will see. */
static void finish_line(const char *separator, int number) {
  if (__pw_discards(stderr)) return;
  if (separator) __pw_quiet_fprintf(stderr, "%s%s", separator, strerror(number));
  fputc('\n', stderr);
}

static void complain(bool has_cause, const char *format, va_list arguments) {
  int number = errno;
  __pw_quiet_fprintf(stderr, "%s: ", program_invocation_short_name);
  if (format) __pw_quiet_vfprintf(stderr, format, arguments);
  finish_line(!has_cause ? NULL : format ? ": " : "", number);
}

void vwarn(const char *format, va_list arguments) { complain(true, format, arguments); }
void vwarnx(const char *format, va_list arguments) { complain(false, format, arguments); }
void warn(const char *format, ...) { FORWARD_ONLY(vwarn(format, arguments)); }
void warnx(const char *format, ...) { FORWARD_ONLY(vwarnx(format, arguments)); }

_Noreturn void verr(int status, const char *format, va_list arguments) {
  vwarn(format, arguments);
  exit(status);
}

_Noreturn void verrx(int status, const char *format, va_list arguments) {
  vwarnx(format, arguments);
  exit(status);
}

_Noreturn void err(int status, const char *format, ...) {
  FORWARD_ONLY(verr(status, format, arguments));
}

_Noreturn void errx(int status, const char *format, ...) {
  FORWARD_ONLY(verrx(status, format, arguments));
}

static void name_program(const char *separator) {
  fflush(stdout);
  if (error_print_progname)
    error_print_progname();
  else
    __pw_quiet_fprintf(stderr, "%s%s", program_invocation_name, separator);
}

static void report(int status, int number, const char *format, va_list arguments) {
  __pw_quiet_vfprintf(stderr, format, arguments);
  error_message_count++;
  finish_line(stderr->writer && number ? ": " : NULL, number);
  if (status) exit(status);
}

void error(int status, int number, const char *format, ...) {
  name_program(": ");
  FORWARD_ONLY(report(status, number, format, arguments));
}

void error_at_line(int status, int number, const char *file, unsigned line, const char *format,
                   ...) {
  static const char *last_file;
  static unsigned last_line;
  if (error_one_per_line) {
    if (line == last_line && (file == last_file || (file && last_file && !strcmp(file, last_file))))
      return;
    last_file = file;
    last_line = line;
  }
  name_program(":");
  __pw_quiet_fprintf(stderr, file ? "%s:%u: " : " ", file, line);
  FORWARD_ONLY(report(status, number, format, arguments));
}
