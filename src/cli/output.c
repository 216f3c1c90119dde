#include "cli/output.h"

#include "base/files.h"
#include "report/document.h"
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

/* A file that the options may ask for. `write` is NULL if it is not made from the document. */
typedef struct destination {
  const char *option, *path;
  void (*write)(const json_t *document, pw_text *text);
} destination;

typedef struct destinations {
  destination items[4];
} destinations;

static destinations destinations_of(const pw_options *options) {
  return (destinations){{{"--json", options->json, pw_json_write},
                         {"--html", options->html, pw_html_write},
                         {"--sarif", options->sarif, pw_sarif_write},
                         {"--emit-smt", options->smt, NULL}}};
}

const char *pw_output_taking_standard(const pw_options *options) {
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

bool pw_output_prepare(const pw_options *options, pw_error *error) {
  destinations all = destinations_of(options);
  for (size_t i = 0; i < PW_COUNT(all.items); i++)
    for (size_t j = i + 1; j < PW_COUNT(all.items); j++)
      if (!check_apart(&all.items[i], &all.items[j], error)) return false;
  /* The folder comes first, since the files may be in it. */
  if (options->out && !prepare_folder(options->out, error)) return false;
  for (size_t i = 0; i < PW_COUNT(all.items); i++)
    if (!check_file(options, all.items[i].option, all.items[i].path, error)) return false;
  return true;
}

bool pw_output_write(const char *path, const pw_text *content) {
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
  bool written = pw_output_write(file->path, &text);
  pw_text_free(&text);
  return written;
}

static bool show(const json_t *document, pw_renderer *render) {
  pw_terminal terminal = pw_console_open(STDOUT_FILENO);
  render(&terminal, document);
  pw_verdict_show(&terminal, document);
  bool written = pw_output_write("-", &terminal.text);
  pw_terminal_free(&terminal);
  return written;
}

bool pw_output_deliver(const pw_options *options, const json_t *document, pw_renderer *render) {
  destinations all = destinations_of(options);
  bool written = true;
  for (const destination *file = all.items; file < all.items + PW_COUNT(all.items); file++)
    if (file->path && file->write) written &= write_rendering(file, document);

  bool is_shown = render && !pw_output_taking_standard(options);
  if (is_shown) written &= show(document, render);
  const json_t *warnings = json_object_get(document, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++) {
    const char *text = json_string_value(json_array_get(warnings, i));
    if (!is_shown || !pw_verdict_is_gap(document, text))
      pw_console_say(PW_STYLE_WARNING, "warning", text);
  }
  return written;
}

pw_exit pw_output_status(const json_t *document) {
  pw_conclusion conclusion = pw_verdict_conclude(document);
  if (conclusion == PW_CONCLUSION_FINDINGS) return PW_EXIT_FINDINGS;
  return conclusion == PW_CONCLUSION_OPEN ? PW_EXIT_NO_ANSWER : PW_EXIT_DONE;
}
