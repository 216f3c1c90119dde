/* The command line's options. One table holds each one's name, commands, default, range and help.
 */
#ifndef PW_CLI_OPTIONS_H
#define PW_CLI_OPTIONS_H

#include "base/budget.h"
#include "base/ledger.h"
#include "base/text.h"
#include "lang/php/project/open.h"
#include "library/analysis/languages.h"

/* Strings point into the arguments or the arena. What is neither given nor has a default is 0. */
typedef struct pw_cli_options {
  pw_strings files;
  pw_strings flags; /* -I, -D, -L and -l, each joined to its value */
  pw_strings calls;
  pw_language_options language;
  pw_php_flags php;
  pw_strings checks, untrusted, sources, sanitizers;
  const char *baseline, *fail_on;
  const char *format, *match, *candidates;
  const char *call, *method, *cost, *from, *shard;
  const char *max_growth, *input, *worst_corpus;
  uint64_t shard_index, shard_count; /* of --shard, counting from 0 */
  uint64_t top;
  const char *corpus;
  const char *json, *html, *sarif, *smt, *out;
  uint64_t size, memory, jobs, seed, depth, max_inputs;
  double timeout, verify_seconds;
  bool variants, cross_check, confirm, no_confirm, help;
  pw_arena arena;
} pw_cli_options;

/* Reads the NULL-terminated arguments that follow the command's name. Either way the caller frees
 * the options. */
bool pw_options_parse(const char *command, char *const *arguments, pw_cli_options *options,
                      pw_error *error);
void pw_options_free(pw_cli_options *options);
/* Appends a line of help for each of the command's options. */
void pw_options_describe(const char *command, pw_text *help);
/* The budget that --timeout and --memory set, starting now. Ctrl-C ends it. */
pw_budget pw_options_budget(const pw_cli_options *options);
/* What the options ask of a front end, with that budget. It borrows from them. */
pw_target_request pw_options_request(const pw_cli_options *options, pw_ledger *ledger);

#endif
