/* What a user asks of an analysis, whether on the command line or through pathwise.h. */
#ifndef PW_LIBRARY_ANALYSIS_SETTINGS_H
#define PW_LIBRARY_ANALYSIS_SETTINGS_H

#include "base/budget.h"
#include "library/analysis/languages.h"

/* The defaults and ranges that the command and the library share. They are macros so that the help
 * can quote them. */
#define PW_DEFAULT_SECONDS 60
#define PW_MOST_SECONDS (365 * 24 * 3600)
#define PW_DEFAULT_MIB 2048
#define PW_LEAST_MIB 64
#define PW_MOST_MIB (1 << 24)
#define PW_MOST_JOBS 4096
#define PW_LARGEST_BOUND INT32_MAX /* of a size or a depth */

/* Each member stands for the option of that name in docs/commands.md, as it was written. Everything
 * is borrowed. What was not given is zero, and the analysis then uses its default. */
typedef struct pw_settings {
  /* The program. */
  pw_strings files;
  pw_strings flags; /* -I, -D, -L and -l, each joined to its value */
  pw_language_options language;
  pw_target *target; /* one that is already open, in place of files; the caller frees it */

  /* For several analyses. */
  pw_budget budget;
  double timeout; /* the seconds that the budget started with; 0 for the default */
  uint64_t size, jobs, seed;
  pw_strings sizes; /* those besides n, as NAME=NUMBER */
  pw_strings checks;
  const char *baseline, *corpus, *out;
  const char *shard;
  uint64_t shard_index, shard_count; /* of `shard`, counting from 0 */
  bool cross_check;

  struct {
    const char *call, *method, *cost, *from, *max_growth, *input, *smt;
    uint64_t top;
    double verify_seconds;
  } worst;

  struct {
    pw_strings calls;
    uint64_t depth, max_inputs;
    pw_strings dictionaries;
    bool no_confirm, no_fuzz, update_corpus;
  } bugs;

  struct {
    pw_php_flags php;
    pw_strings untrusted, sources, sanitizers;
    const char *format, *match, *candidates;
    bool confirm, variants;
  } output;
} pw_settings;

#endif
