/* What a language offers to the analyses: one call of one program.
 *
 * A front end embeds pw_target as the first member of its own structure. The target holds the
 * program, which does not change; each worker runs paths on a machine of its own. */
#ifndef PW_EXPLORE_TARGET_TARGET_H
#define PW_EXPLORE_TARGET_TARGET_H

#include "base/budget.h"
#include "base/ledger.h"
#include "base/strings.h"
#include "base/vector.h"
#include "explore/target/adversary.h"
#include "explore/target/runner.h"
#include "explore/target/witness.h"

typedef enum pw_cost_kind { PW_COST_STEPS, PW_COST_CALLS, PW_COST_BYTES } pw_cost_kind;

/* What a path's cost counts: the language's own steps, calls of one function, or bytes allocated.
 */
typedef struct pw_cost {
  pw_cost_kind kind;
  const char *function;
} pw_cost;

typedef struct pw_line_cost {
  pw_place place;
  uint64_t cost;
  const char *regex; /* the source of one that takes most of that, or NULL; the target owns it */
} pw_line_cost;

typedef PW_VECTOR(pw_line_cost) pw_profile;

/* A line of the user's code that has instructions, and whether any path has run one. */
typedef struct pw_line_hit {
  pw_place place;
  bool hit;
  uint32_t point; /* tells apart the instructions of one line, if the target can; else 0 */
} pw_line_hit;

typedef PW_VECTOR(pw_line_hit) pw_line_hits;

/* A function or variable that the call may reach, and that nothing defines. */
typedef struct pw_missing_symbol {
  const char *name;
  const char *user; /* the first function or variable that refers to it, and where */
  pw_place place;
  const char *supplier; /* what is known of where it is defined, or NULL */
} pw_missing_symbol;

typedef PW_VECTOR(pw_missing_symbol) pw_missing_symbols;

typedef struct pw_target pw_target;
typedef struct pw_machine pw_machine;
struct pw_pumps;

struct pw_target {
  const char *language;
  const char *call;      /* as understood, with whatever was assumed written out */
  const char *cost_unit; /* "instructions", "calls:FUNCTION", "bytes" */
  bool counts_alike;     /* a real run and an interpreted one of the same path cost the same */
  const char *toolchain; /* the real runtime and its version, or NULL */
  pw_missing_symbols missing;

  /* The shape of the inputs at a size, without values. Fails if the call makes no sense at that
   * size (a negative dimension, an empty range) or passes a limit. */
  bool (*describe)(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error);

  /* Where a site is in the source. */
  pw_place (*locate)(const pw_target *target, pw_site site);

  /* A machine borrows the terms. */
  pw_machine *(*new_machine)(const pw_target *target, pw_terms *terms);
  void (*free_machine)(pw_machine *machine);
  /* Runs one path from its start until `path->outcome` says how it ended. If `profile` is not NULL,
   * appends the cost of each line of the user's code, in any order, with a library's cost charged
   * to the line that called it. */
  void (*run)(pw_machine *machine, pw_path *path, pw_profile *profile);
  /* Calls pw_terms_keep on every term that the machine holds, during a path or between paths. */
  void (*keep_terms)(pw_machine *machine);

  /* Appends what the symbolic path that has just ended suggests for `worst`. May be NULL. */
  void (*list_pumps)(pw_machine *machine, struct pw_pumps *pumps);

  /* Readies the real runtime for `run_real`; later calls do nothing. */
  bool (*prepare_real)(pw_target *target, const pw_budget *budget, pw_error *error);
  /* Runs inputs with values on the real runtime, with none of the program's effects carried out.
   * A crash whose kind is not known ends as PW_END_ABORT. False if the run could not be made. */
  bool (*run_real)(pw_target *target, const pw_inputs *inputs, const pw_budget *budget,
                   pw_outcome *outcome, pw_error *error);
  /* Readies the program for `run_timed`; later calls do nothing. May be NULL. */
  bool (*prepare_timed)(pw_target *target, const pw_budget *budget);
  /* Runs inputs that `run_real` has run, as the user's own build would: optimised, and with no
   * counters. Gives the seconds that the call took, or a negative number if it did not return. May
   * be NULL. */
  double (*run_timed)(pw_target *target, const pw_inputs *inputs, const pw_budget *budget);
  /* Writes into an existing folder what a user needs to run these values without pathwise. */
  bool (*write_reproducer)(const pw_target *target, const pw_inputs *inputs, const char *folder,
                           pw_error *error);

  /* Adds the bounds and assumptions that the paths so far have met, once no machine is running. May
   * be NULL. */
  void (*state_premises)(const pw_target *target, pw_ledger *ledger);

  void (*free)(pw_target *target);

  /* During a path, only pw_path_collect then collects terms, and `keep_terms` may be NULL. */
  bool collects_between_paths;

  /* ---- For the search for faults. Each member may be left zero, as may `describe` if no inputs
   * are declared. Machines run on several threads at once; the rest is called from one at a time,
   * and `confirm` even while they run. ---- */

  /* Each entry is searched apart, and they share the time: one for each seed, or each function of
   * a module. Their names are for reports. With none, `call` is the only entry. */
  const char *const *entries;
  size_t entry_count;
  /* Seeds that share the first entry's search, such as the files of a corpus. Each is run first,
   * and may change only which answers are preferred, never which questions are asked. */
  size_t seed_count;
  uint32_t default_depth; /* 0 for no limit */
  uint64_t default_size;  /* if the request had the default: the n to use instead; or 0 */
  bool uses_size;         /* a larger n would give other inputs */

  /* Describes the fault that has just ended the path, reading values with pw_path_value. It asks
   * no questions. Called only for the few paths that may be reported. Values may have been made
   * simpler since the path ended, so it may correct `outcome.cells`. */
  void (*explain)(pw_machine *machine, pw_path *path, pw_witness *witness);
  /* Appends the lines of the user's code, in any order and with repeats, as all the machine's runs
   * have covered them. The places must last as long as the machine. */
  void (*cover)(pw_machine *machine, pw_line_hits *lines);
  /* Runs witnesses on the real runtime and gives each a verdict; those that the budget leaves no
   * time for stay untried. False if no run could be made. Without it, `run_real` is used. */
  bool (*confirm)(pw_target *target, pw_witness *const *witnesses, size_t count,
                  const pw_budget *budget, pw_error *error);
  /* Writes tests or reproducers for the findings, one witness each, into an existing folder.
   * Without it, `write_reproducer` is used, with a folder for each. */
  bool (*write_findings)(pw_target *target, const pw_witness *const *witnesses, size_t count,
                         const char *folder, pw_error *error);
  /* In place of `write_reproducer` for each of those folders, if that depends on how it fails. */
  bool (*write_failure)(const pw_target *target, const pw_witness *witness, const char *folder,
                        pw_error *error);
  /* In each of those folders, the file for a witness's encoding, if it has one. */
  const char *encoding_file;
  /* Writes inputs that between them cover what the search covered. For these `explain`
   * also describes paths that returned. */
  bool (*write_corpus)(pw_target *target, const pw_witness *const *witnesses, size_t count,
                       const char *folder, pw_error *error);

  /* ---- For an adversary: both, or neither. ---- */

  /* Finds where keys are compared, from two inputs whose elements differ but are in the same order,
   * and gives the number of such places. Later calls give the same. */
  size_t (*find_keys)(pw_target *target, const pw_inputs *first, const pw_inputs *second,
                      const pw_budget *budget);
  /* Once some have been found. False unless the call returned within the run's limits. */
  bool (*run_adversary)(pw_target *target, const pw_inputs *inputs, pw_adversary_run *run,
                        const pw_budget *budget);

  /* ---- For fuzzing: all three, or none. ---- */

  /* Appends the fields that are known before any run, starting with these declared inputs. */
  void (*list_fields)(const pw_target *target, const pw_inputs *declared, pw_fields *fields);
  /* Readies the program for runners, and says what they will count. NULL on failure. */
  const pw_instrumentation *(*prepare_runs)(pw_target *target, const pw_budget *budget,
                                            pw_error *error);
  /* For any thread, once that has been done. A run may use `memory` bytes; 0 for no limit. */
  pw_runner *(*new_runner)(const pw_target *target, size_t memory);
  /* Its runners take batches that measure, whose fields are the inputs that `describe` gives. */
  bool runs_measure;
  /* Its runners are its interpreter. They need no build, and how their runs end is exact. */
  bool runs_interpreted;
  /* If its cases are structured: appends the structure for the inputs of the path that has just
   * ended, as `explain` would read them. False if they cannot be a case. */
  bool (*write_structure)(pw_machine *machine, pw_path *path, pw_text *bytes);
};

/* What `bugs --check` adds to the faults that are always sought, as bits. */
typedef enum pw_optional {
  PW_OPTIONAL_LEAK = 1,
  PW_OPTIONAL_MISALIGNED = 2,
  PW_OPTIONAL_SHIFT_OVERFLOW = 4,
  PW_OPTIONAL_FLOAT_CONVERSION = 8,
  PW_OPTIONAL_ALLOCATION_FAILURE = 16,
  PW_OPTIONAL_FLOAT_OVERFLOW = 32,
  PW_OPTIONAL_RACE = 64
} pw_optional;

/* What the user asked a front end to open. Everything is borrowed, and outlives the target. */
typedef struct pw_target_request {
  const char *const *files;
  size_t file_count;
  const char *const *flags; /* -I, -D, -L and -l, each joined to its value, in the order given */
  size_t flag_count;
  const pw_text *seeds; /* the files of a corpus */
  size_t seed_count;
  uint64_t size;            /* the n that a search for faults will use */
  bool has_default_size;    /* the user did not choose that, so a front end may lower it */
  unsigned jobs;            /* threads to compile with; 0 for all cores */
  const char *call;         /* NULL if none was given */
  const char *const *calls; /* all that were given, of which `call` is the first */
  size_t call_count;
  struct pw_named_sizes *sizes; /* already in the calls, but for a name alone; may be NULL */
  pw_capabilities wants;        /* all that its paths may ask for */
  unsigned checks;              /* pw_optional bits; a front end ignores those of other languages */
  pw_cost cost;
  pw_budget budget;
  pw_ledger *ledger;
} pw_target_request;

#endif
