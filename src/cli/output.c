/* `pathwise output`, and its help. */
#include "library/analysis/optional.h"

#include "cli/analyse.h"
#include "cli/commands.h"

static pw_exit run(const pw_cli_options *options) {
  return pw_cli_analyse(pw_analyse_output_if_built, options);
}

const pw_cli_command pw_cli_output = {
    .name = "output",
    .operands = "PATH [--entry FILE]...",
    .summary = "Model every page that a PHP application can print, and find markup that it cannot.",
    .details = "PATH is a folder, or one file. Nothing outside it and the libraries is read, and\n"
               "nothing that the application does is carried out. Globs are relative to PATH.\n"
               "\nExamples:\n"
               "  pathwise output site --exclude tests\n"
               "  pathwise output site --entry index.php --format annotated\n"
               "  pathwise output site --check all --baseline accepted.json\n"
               "  pathwise output site --entry index.php --match saved.html\n"
               "\nExit status: 0 done; 1 findings, or the page of --match is not in the model;\n"
               "2 bad usage or input; 3 nothing found, but something was left out.\n",
    .run = run};
