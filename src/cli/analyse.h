/* What the commands that analyse have in common: they run an analyser, and print what it delivers.
 */
#ifndef PW_CLI_ANALYSE_H
#define PW_CLI_ANALYSE_H

#include "cli/console.h"
#include "cli/options.h"
#include "library/analysis/analysis.h"

pw_exit pw_cli_analyse(pw_analyser *analyser, const pw_cli_options *options);

#endif
