#include "lang/c/load/clang.h"

#include "base/os/cache.h"
#include "base/os/process.h"

#include <ctype.h>
#include <string.h>

void pw_c_words_add(pw_c_words *words, const char *const *list) {
  for (; *list; list++) PW_PUSH(*words, *list);
}

static int line_size(const char *line) { return (int)strcspn(line, "\r\n"); }

/* An error in a template of the C++ library is put to the line of the user's that asked for it,
 * which a note gives. Returns the end of the place. */
static const char *move_out_of_library(const char **place, const char *end) {
  static const char library[] = "/c++/";
  const char *line = *place, *label = end;
  while (label && memmem(line, (size_t)(label - line), library, strlen(library))) {
    line = label = strstr(label + 1, ": note: in ");
    while (line && line[-1] != '\n') line--;
  }
  if (label) *place = line;
  return label ? label : end;
}

static bool report_failure(const pw_completion *done, const char *subject, pw_error *error) {
  if (done->timed_out) return pw_error_set(error, "%s: time ran out while compiling", subject);
  const char *text = pw_text_string(&done->errors), *end = strstr(text, PW_C_CLANG_SEARCH_END);
  if (end) text = end + strlen(PW_C_CLANG_SEARCH_END);
  if (done->signal) {
    pw_error ending = pw_process_ending(done);
    return pw_error_set(error, "%s: clang %s", subject, ending.message);
  }
  /* Clang catches most of its own crashes. */
  if (strstr(text, "PLEASE submit a bug report") || strstr(text, "command failed due to signal"))
    return pw_error_set(error, "%s: clang crashed on it", subject);
  const char *label = strstr(text, ": error: "), *fatal = strstr(text, ": fatal error: ");
  if (fatal && (!label || fatal < label)) label = fatal;
  if (!label || label == text)
    return pw_error_set(error, "%s: clang failed on it%s%.*s", subject, *text ? ": " : "",
                        line_size(text), text);
  const char *place = label, *cause = strstr(label, "error: ") + strlen("error: ");
  while (place > text && place[-1] != '\n') place--;
  if (!isdigit((unsigned char)label[-1]) || !memchr(place, ':', (size_t)(label - place)))
    return pw_error_set(error, "%s: %.*s", subject, line_size(cause), cause);
  bool lacks_header = label == fatal && strstr(cause, "file not found");
  label = move_out_of_library(&place, label);
  return pw_error_set(error, "%.*s: %.*s%s", (int)(label - place), place, line_size(cause), cause,
                      lacks_header ? "; name its folder with -I" : "");
}

char *pw_c_clang_find(void) {
  const char *chosen = getenv("PATHWISE_CLANG");
  if (chosen && *chosen) return pw_memory_copy(chosen, strlen(chosen) + 1);
  char *own = pw_process_find(PW_CLANG);
  return own ? own : pw_memory_copy("clang", sizeof "clang");
}

bool pw_c_clang_hear(const pw_c_words *arguments, const char *folder, const char *subject,
                     const pw_budget *budget, pw_text *output, pw_text *said, pw_error *error) {
  char *clang = pw_c_clang_find();
  pw_c_words words = {0};
  pw_c_words_add(&words, (const char *[]){clang, "-Wno-everything", "-fno-color-diagnostics",
                                          "-fno-caret-diagnostics", "-fno-show-column",
                                          "-fno-diagnostics-show-option", "-fno-crash-diagnostics",
                                          "-ferror-limit=1", NULL});
  for (size_t i = 0; i < arguments->count; i++) PW_PUSH(words, arguments->items[i]);
  PW_PUSH(words, NULL);
  pw_text variable = {0};
  pw_text_format(&variable, "TMPDIR=%s", folder);
  pw_command command = {.arguments = words.items,
                        .variables = (const char *[]){variable.bytes, NULL}};
  pw_completion done;
  bool ok = pw_process_run(&command, budget, &done, error);
  if (ok && done.status != 0) ok = report_failure(&done, subject, error);
  if (ok && done.truncated)
    ok = pw_error_set(error, "%s: its bitcode passes the limit on size", subject);
  if (ok && output) pw_text_append(output, pw_text_string(&done.output), done.output.size);
  if (said) pw_text_append(said, pw_text_string(&done.errors), done.errors.size);
  pw_process_release(&done);
  pw_text_free(&variable);
  PW_RELEASE(words);
  free(clang);
  return ok;
}

bool pw_c_clang_run(const pw_c_words *arguments, const char *folder, const char *subject,
                    const pw_budget *budget, pw_text *output, pw_error *error) {
  return pw_c_clang_hear(arguments, folder, subject, budget, output, NULL, error);
}

bool pw_c_clang_identify(const char *folder, const pw_budget *budget, pw_text *key) {
  char *name = pw_c_clang_find(), *path = pw_process_find(name);
  if (path) pw_cache_add_program(key, path);
  /* Any but our own may be a script, which stays the same while the clang behind it changes. */
  const char *question = "--version";
  pw_error ignored;
  bool ok = path && (!strcmp(name, PW_CLANG) || pw_c_clang_run(&(pw_c_words){&question, 1, 1},
                                                               folder, "", budget, key, &ignored));
  free(name);
  free(path);
  return ok;
}
