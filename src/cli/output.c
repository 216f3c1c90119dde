#include "cli/output.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_output(const char *path) {
  return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

static bool same_regular_file(const char *a, const char *b) {
  struct stat first, second;
  if (stat(a, &first) != 0) return strcmp(a, b) == 0;
  return S_ISREG(first.st_mode) && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static bool check_file(const pw_options *options, const char *option, const char *path,
                       pw_error *error) {
  if (!path || is_standard_output(path)) return true;
  for (size_t i = 0; i < options->files.count; i++)
    if (same_regular_file(path, options->files.items[i]))
      return pw_error_set(error, "%s: %s would overwrite a file that is being analysed", path,
                          option);
  return pw_files_can_write(path, error);
}

static bool prepare_folder(const char *path, pw_error *error) {
  if (!pw_files_make_folder(path, error)) return false;
  return access(path, W_OK | X_OK) == 0 ||
         pw_error_set(error, "%s: cannot write: %s", path, strerror(errno));
}

bool pw_output_prepare(const pw_options *options, pw_error *error) {
  const char *json = options->json, *smt = options->smt;
  if (json && smt &&
      (is_standard_output(json) ? is_standard_output(smt) : same_regular_file(json, smt)))
    return pw_error_set(error, "--json and --emit-smt cannot both write to '%s'", json);
  /* The folder comes first, since the files may be in it. */
  return (!options->out || prepare_folder(options->out, error)) &&
         check_file(options, "--json", json, error) &&
         check_file(options, "--emit-smt", smt, error);
}

bool pw_output_write(const char *path, const pw_text *content) {
  pw_error error;
  bool written = is_standard_output(path)
                     ? pw_console_print(content, &error)
                     : pw_files_write(path, content->bytes, content->size, &error);
  if (!written) pw_console_refuse(&error);
  return written;
}

static bool write_json(const char *path, const json_t *document) {
  pw_text text = {0};
  pw_json_write(document, &text);
  bool written = pw_output_write(path, &text);
  pw_text_free(&text);
  return written;
}

static bool show(const json_t *document, pw_renderer *render) {
  pw_terminal terminal = pw_console_open(STDOUT_FILENO);
  render(&terminal, document);
  bool written = pw_output_write("-", &terminal.text);
  pw_terminal_free(&terminal);
  return written;
}

bool pw_output_deliver(const pw_options *options, const json_t *document, pw_renderer *render) {
  bool written = !options->json || write_json(options->json, document);
  if (!is_standard_output(options->json) && !is_standard_output(options->smt))
    written &= show(document, render);
  const json_t *warnings = json_object_get(document, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++)
    pw_console_say(PW_STYLE_WARNING, "warning", json_string_value(json_array_get(warnings, i)));
  return written;
}
