/* `pathwise doctor`: the libraries in use, and whether each language's toolchain really works. */
#include "cli/commands.h"
#include "cli/deliver.h"
#include "library/analysis/toolchains.h"

static void show(pw_terminal *out, const json_t *document) {
  const char *name;
  json_t *value;
  pw_terminal_row(out, "pathwise");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(document, "version"));
  json_object_foreach(json_object_get(document, "libraries"), name, value) {
    pw_terminal_row(out, name);
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", json_string_value(value));
  }
  json_object_foreach(json_object_get(document, "languages"), name, value) {
    pw_terminal_row(out, name);
    if (json_is_true(json_object_get(value, "ready"))) {
      const char *toolchain = pw_json_string_at(value, "toolchain");
      bool is_built_in = json_is_true(json_object_get(value, "built_in"));
      pw_terminal_put(out, PW_TERMINAL_PLAIN, "ready: %s%s%s",
                      is_built_in ? "built in, so no toolchain is needed"
                                  : "a trial program was compiled and run",
                      *toolchain ? " on " : "", toolchain);
      continue;
    }
    pw_terminal_message(out, PW_TERMINAL_ERROR, "not ready", pw_json_string_at(value, "problem"));
    pw_terminal_row(out, "");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s needs %s", name, pw_json_string_at(value, "needs"));
  }
  pw_terminal_end_line(out);
}

static pw_exit run(const pw_cli_options *options) {
  pw_error error;
  bool is_usable = options->settings.files.count ? pw_error_set(&error, "doctor takes no files")
                                                 : pw_deliver_prepare(options, &error);
  if (!is_usable) return pw_console_refuse(&error);
  bool all_ready;
  json_t *document = pw_toolchains_check(&options->settings.budget, &all_ready);
  bool written = pw_deliver_document(options, document, show);
  json_decref(document);
  return !written ? PW_EXIT_BAD_INPUT : all_ready ? PW_EXIT_DONE : PW_EXIT_NO_ANSWER;
}

const pw_cli_command pw_cli_doctor = {
    .name = "doctor",
    .operands = "[--json FILE]",
    .summary = "Check each language's toolchain, and say what is missing.",
    .details = "Exit status: 0 every language is ready; 3 one is not.\n",
    .run = run};
