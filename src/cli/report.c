/* `pathwise report`: renders saved results, and merges those of shards. */
#include "cli/commands.h"
#include "cli/output.h"
#include "report/bugs.h"
#include "report/merge.h"
#include "report/output.h"
#include "report/worst.h"

#include <string.h>

static pw_renderer *renderer_of(const json_t *document) {
  const char *command = pw_json_string_at(document, "command");
  if (strcmp(command, "output") == 0) return pw_report_show_output;
  return strcmp(command, "worst") == 0 ? pw_report_show_worst : pw_report_show_bugs;
}

static pw_exit status_of(const json_t *document) {
  if (json_is_false(json_object_get(document, "found")))
    pw_console_say(PW_STYLE_ERROR, "pathwise: no input", pw_json_string_at(document, "why_not"));
  bool is_partial = pw_json_has(document, "shard");
  if (is_partial) {
    pw_error warning;
    pw_error_set(&warning, "shards are missing: this is only %s",
                 pw_json_string_at(document, "shard"));
    pw_console_say(PW_STYLE_WARNING, "warning", warning.message);
  }
  pw_exit status = pw_output_status(document);
  return status == PW_EXIT_DONE && is_partial ? PW_EXIT_NO_ANSWER : status;
}

static pw_exit run(const pw_options *options) {
  pw_error error;
  if (!pw_output_prepare(options, &error)) return pw_console_refuse(&error);
  json_t *document = pw_merge_files(options->files.items, options->files.count, &error);
  if (!document) return pw_console_refuse(&error);
  bool written = pw_output_deliver(options, document, renderer_of(document));
  pw_exit status = status_of(document);
  json_decref(document);
  return written ? status : PW_EXIT_BAD_INPUT;
}

const pw_cli_command pw_cli_report = {
    .name = "report",
    .operands = "RESULT.json...",
    .summary = "Show a saved result, or merge the results of shards into one.",
    .details =
        "Run it in the folder where the analysis ran, so that it finds the source files.\n"
        "\nExamples:\n"
        "  pathwise report result.json --html result.html\n"
        "  pathwise report part-*.json --json whole.json --sarif whole.sarif\n"
        "\nExit status: 0 nothing found; 1 findings; 2 a damaged file, or files that do not\n"
        "belong together; 3 nothing found, but a run was cut short or a shard is missing.\n",
    .run = run};
