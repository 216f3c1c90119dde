/* `pathwise bugs`, and its help. */
#include "library/analysis/bugs.h"

#include "cli/analyse.h"
#include "cli/commands.h"

static pw_exit run(const pw_cli_options *options) {
  return pw_cli_analyse(pw_analyse_bugs, options);
}

const pw_cli_command pw_cli_bugs = {
    .name = "bugs",
    .operands = "FILE... [--call CALL]",
    .summary = "Find the inputs that make a call fail, and confirm them by running them.",
    .details =
        "CALL is a call as you would write it. In C, an argument of the form\n"
        "`TYPE NAME[DIM]... [in LO..HI]` declares an input. In Elixir and Erlang the\n"
        "arguments are a seed, and all of them vary.\n"
        "\nExamples:\n"
        "  pathwise bugs parse.c --call 'parse(char text[8], 8)'\n"
        "  pathwise bugs scale.c --call 'scale(int x, int parts in 0..9)' --out failures\n"
        "  pathwise bugs lib/example.ex --call 'Example.divide(10, 5)' --depth 15\n"
        "  pathwise bugs my_project --module MyApp.Parser --allow ArgumentError\n"
        "\nExit status: 0 nothing found; 1 findings; 2 bad usage or input; 3 nothing found,\n"
        "but something was left out.\n",
    .run = run};
