#include "cli/deliver.h"

#include "base/os/files.h"
#include "library/analysis/languages.h"
#include "library/supervisor/supervisor.h"
#include "report/document/document.h"
#include "report/html.h"
#include "report/sarif.h"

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

/* An analysis also reads files that nobody names: headers, and the sources of a project. */
static bool is_source(const char *path) {
  char *real = realpath(path, NULL);
  bool found = real && pw_languages_is_source(real);
  free(real);
  return found;
}

static bool check_file(const char *option, const char *path, pw_error *error) {
  if (!path || is_standard_output(path)) return true;
  if (is_source(path))
    return pw_error_set(error, "%s: %s would overwrite a source file", path, option);
  return pw_files_can_write(path, error);
}

static bool prepare_folder(const char *path, pw_error *error) {
  if (!pw_files_make_folder(path, error)) return false;
  return access(path, W_OK | X_OK) == 0 ||
         pw_error_set(error, "%s: cannot write: %s", path, strerror(errno));
}

/* A file that the options may ask for. `write` is NULL if it is not made from the document. */
typedef struct destination {
  const char *option, *path;
  void (*write)(const json_t *document, pw_text *text);
} destination;

typedef struct destinations {
  destination items[4];
} destinations;

static destinations destinations_of(const pw_cli_options *options) {
  return (destinations){{{"--json", options->json, pw_json_write},
                         {"--html", options->html, pw_html_write},
                         {"--sarif", options->sarif, pw_sarif_write},
                         {"--emit-smt", options->settings.worst.smt, NULL}}};
}

/* The option that writes to standard output, or NULL. */
static const char *taking_standard(const pw_cli_options *options) {
  destinations all = destinations_of(options);
  for (size_t i = 0; i < PW_COUNT(all.items); i++)
    if (is_standard_output(all.items[i].path)) return all.items[i].option;
  return NULL;
}

static bool check_apart(const destination *a, const destination *b, pw_error *error) {
  if (!a->path || !b->path) return true;
  bool is_same = is_standard_output(a->path) ? is_standard_output(b->path)
                                             : same_regular_file(a->path, b->path);
  return !is_same ||
         pw_error_set(error, "%s and %s cannot both write to '%s'", a->option, b->option, a->path);
}

bool pw_deliver_spares(const pw_cli_options *options, const char *path, pw_error *error) {
  destinations all = destinations_of(options);
  for (const destination *file = all.items; path && file < all.items + PW_COUNT(all.items); file++)
    if (file->path && !is_standard_output(file->path) && same_regular_file(file->path, path))
      return pw_error_set(error, "%s: %s would overwrite a file that is being analysed", file->path,
                          file->option);
  return true;
}

/* A user may analyse the driver that --out wrote earlier, and --out must then not replace it. */
static bool spares_driver(const char *folder, const char *path, pw_error *error) {
  char *real_folder = realpath(folder, NULL), *real = realpath(path, NULL);
  bool clashes = real_folder && real && strncmp(real, real_folder, strlen(real_folder)) == 0 &&
                 real[strlen(real_folder)] == '/' &&
                 strncmp(strrchr(real, '/'), "/driver.", strlen("/driver.")) == 0;
  free(real_folder);
  free(real);
  return !clashes ||
         pw_error_set(error, "%s: --out would overwrite a file that is being analysed", path);
}

static bool spares_all(const pw_cli_options *options, const pw_strings *paths, pw_error *error) {
  for (size_t i = 0; i < paths->count; i++)
    if (!pw_deliver_spares(options, paths->items[i], error) ||
        (options->settings.out && !spares_driver(options->settings.out, paths->items[i], error)))
      return false;
  return true;
}

bool pw_deliver_prepare(const pw_cli_options *options, pw_error *error) {
  const char *format = options->settings.output.format;
  if (format && strcmp(format, "summary") != 0 && taking_standard(options))
    return pw_error_set(error, "%s and --format %s cannot both write to standard output",
                        taking_standard(options), format);
  destinations all = destinations_of(options);
  for (size_t i = 0; i < PW_COUNT(all.items); i++)
    for (size_t j = i + 1; j < PW_COUNT(all.items); j++)
      if (!check_apart(&all.items[i], &all.items[j], error)) return false;
  if (!spares_all(options, &options->settings.files, error) ||
      !spares_all(options, &options->settings.language.beam.settings, error) ||
      !spares_all(options, &options->settings.language.c.files, error) ||
      !pw_deliver_spares(options, options->settings.language.c.compile_commands, error) ||
      !pw_deliver_spares(options, options->settings.output.match, error) ||
      !pw_deliver_spares(options, options->settings.worst.input, error))
    return false;
  /* The folder comes first, since the files may be in it. */
  if (options->settings.out && !prepare_folder(options->settings.out, error)) return false;
  for (size_t i = 0; i < PW_COUNT(all.items); i++)
    if (!check_file(all.items[i].option, all.items[i].path, error)) return false;
  return true;
}

bool pw_deliver_file(const char *path, const pw_text *content) {
  pw_error error;
  bool written = is_standard_output(path)
                     ? pw_console_print(content, &error)
                     : pw_files_write(path, content->bytes, content->size, &error);
  if (!written) pw_console_refuse(&error);
  return written;
}

static bool write_rendering(const destination *file, const json_t *document) {
  pw_text text = {0};
  file->write(document, &text);
  bool written = pw_deliver_file(file->path, &text);
  pw_text_free(&text);
  return written;
}

static bool show(const json_t *document, pw_renderer *render) {
  pw_terminal terminal = pw_console_open(STDOUT_FILENO);
  render(&terminal, document);
  bool written = pw_deliver_file("-", &terminal.text);
  pw_terminal_free(&terminal);
  return written;
}

bool pw_deliver_document(const pw_cli_options *options, json_t *document, pw_renderer *render) {
  json_object_del(document, "fail_on");
  if (options->fail_on) pw_json_set(document, "fail_on", json_string(options->fail_on));
  destinations all = destinations_of(options);
  bool written = true;
  for (const destination *file = all.items; file < all.items + PW_COUNT(all.items); file++)
    if (file->path && file->write) written &= write_rendering(file, document);
  pw_supervisor_release();

  bool is_shown = render && !taking_standard(options);
  if (is_shown) written &= show(document, render);
  const json_t *warnings = json_object_get(document, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++) {
    const char *text = json_string_value(json_array_get(warnings, i));
    if (!is_shown || !pw_conclusion_is_gap(document, text))
      pw_console_say(PW_TERMINAL_WARNING, "warning", text);
  }
  return written;
}

pw_exit pw_deliver_status(const pw_cli_options *options, const json_t *document) {
  pw_conclusion conclusion = pw_conclusion_of(document);
  if (conclusion == PW_CONCLUSION_FINDINGS) return PW_EXIT_FINDINGS;
  bool is_forgiven = options->fail_on && strcmp(options->fail_on, "findings") == 0 &&
                     pw_conclusion_lacks_only_time(document);
  return conclusion == PW_CONCLUSION_OPEN && !is_forgiven ? PW_EXIT_NO_ANSWER : PW_EXIT_DONE;
}
