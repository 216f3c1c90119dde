/* `pathwise report`: renders saved results, and merges those of shards. */
#include "cli/commands.h"
#include "cli/deliver.h"
#include "report/merge/merge.h"

static pw_exit run(const pw_cli_options *options) {
  pw_error error;
  if (!pw_deliver_prepare(options, &error)) return pw_console_refuse(&error);
  json_t *document =
      pw_merge_files(options->settings.files.items, options->settings.files.count, &error);
  if (!document) return pw_console_refuse(&error);
  bool written = pw_deliver_document(options, document, pw_terminal_show_result);
  if (json_is_false(json_object_get(document, "found")))
    pw_console_say(PW_TERMINAL_ERROR, "pathwise: no input", pw_json_string_at(document, "why_not"));
  pw_exit status = pw_deliver_status(options, document);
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
        "belong together; 3 nothing found, but a run has a gap or a shard is missing.\n",
    .run = run};
