#include "cli/console.h"

#include "report/text/unicode.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool is_terminal(int stream) {
  const char *kind = getenv("TERM");
  return isatty(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

pw_terminal pw_console_open(int stream) {
  const char *no_colour = getenv("NO_COLOR");
  return (pw_terminal){.colour = is_terminal(stream) && !(no_colour && *no_colour)};
}

bool pw_console_print(const pw_text *text, pw_error *error) {
  if (fwrite(pw_text_string(text), 1, text->size, stdout) == text->size && fflush(stdout) == 0)
    return true;
  return errno == EPIPE ||
         pw_error_set(error, "cannot write to standard output: %s", strerror(errno));
}

void pw_console_say(pw_terminal_style style, const char *label, const char *message) {
  pw_terminal terminal = pw_console_open(STDERR_FILENO);
  pw_terminal_message(&terminal, style, label, message);
  fputs(terminal.text.bytes, stderr);
  pw_terminal_free(&terminal);
}

pw_exit pw_console_refuse(const pw_error *error) {
  pw_console_say(PW_TERMINAL_ERROR, "pathwise", error->message);
  return PW_EXIT_BAD_INPUT;
}

void pw_console_progress(const char *activity, double seconds) {
  if (!is_terminal(STDERR_FILENO)) return;
  struct winsize window = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  pw_text line = {0};
  if (activity) {
    pw_text_format(&line, "%5.1f s  ", seconds);
    pw_unicode_printable(&line, activity, "");
  }
  /* A line that wrapped could not be erased. */
  size_t size = pw_unicode_prefix(pw_text_string(&line), window.ws_col ? window.ws_col - 1U : 79U);
  fprintf(stderr, "\r\033[K%.*s", (int)size, pw_text_string(&line));
  pw_text_free(&line);
}
