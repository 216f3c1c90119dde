/* `pathwise worst`, and its help. */
#include "library/analysis/worst.h"

#include "cli/analyse.h"
#include "cli/commands.h"

static pw_exit run(const pw_cli_options *options) {
  return pw_cli_analyse(pw_analyse_worst, options);
}

const pw_cli_command pw_cli_worst = {
    .name = "worst",
    .operands = "FILE... [--call CALL] --size N",
    .summary = "Find the slowest input of a given size, and verify it by running it.",
    .details =
        "CALL is a call as you would write it. An argument of the form\n"
        "`TYPE NAME[DIM]... [in LO..HI]` declares an input; TYPE is a C scalar type or\n"
        "`string`, and n is --size. A bare function name takes inputs from its signature.\n"
        "\nExamples:\n"
        "  pathwise worst sort.c --call 'sort(int a[n], n)' --size 1000000\n"
        "  pathwise worst graph.c --call 'paths(int w[n][n] in 1..100, n, 0)' --size 500\n"
        "  pathwise worst find.c --call 'find(string s[n], \"ab\")' --size 4096 --out slow\n"
        "  pathwise worst sort.c --call sort --size 100 --cost calls:swap --json a.json\n"
        "  pathwise worst sort.c --from a.json --size 100000\n"
        "  pathwise worst md.c --call 'parse(string s[n])' --size 10000 --max-growth n\n"
        "\nExit status: 0 an input was found; 1 it exceeds --max-growth; 2 bad usage or input;\n"
        "3 none was found, or --max-growth could not be judged.\n",
    .run = run};
