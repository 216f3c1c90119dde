#include "lang/beam/session/assumptions.h"

#include "lang/beam/scheduler/conclude.h"

#include <stdatomic.h>

/* A bound is worded as its text, its limit and its unit. */
static const struct {
  const char *text;
  int limit;
  const char *unit;
} wordings[PW_BEAM_ASSUMPTIONS] = {
    [PW_BEAM_ASSUME_LIST_LENGTH] = {"lists of up to", PW_BEAM_MAX_INPUT_CELLS, "elements"},
    [PW_BEAM_ASSUME_BINARY_SIZE] = {"binaries of up to", PW_BEAM_MAX_INPUT_BYTES, "bytes"},
    [PW_BEAM_ASSUME_FUN_ARITY] = {"funs of up to", PW_BEAM_MAX_INPUT_ARITY, "arguments"},
    [PW_BEAM_ASSUME_NAME_SIZE] = {"atoms of up to", PW_BEAM_MAX_INPUT_NAME, "bytes"},
    [PW_BEAM_ASSUME_CALLBACKS] = {"a fun in the input calls a fun that it is given up to",
                                  PW_BEAM_MAX_CALLBACKS, "times"},
    [PW_BEAM_ASSUME_LINGER_LIMIT] = {"processes that outlive the call run until they wait, or for",
                                     PW_BEAM_LINGER_REDUCTIONS, "reductions"},
    [PW_BEAM_ASSUME_STEP_LIMIT] = {"schedules differ in their first", PW_BEAM_MAX_STEPS, "steps"},
    [PW_BEAM_ASSUME_FAR_TIMERS] = {"a timeout takes part in races only if it is under",
                                   PW_BEAM_NEAR_MILLISECONDS, "ms"},
    [PW_BEAM_ASSUME_PURE_FUNS] = {.text = "a fun in the input is pure, and returns"},
    [PW_BEAM_ASSUME_DISTINCT_FUNS] = {.text = "no two funs in the input are the same fun"},
    [PW_BEAM_ASSUME_OWN_PID] = {.text = "a pid in the input is the caller's own"},
    [PW_BEAM_ASSUME_REAL_MODULES] = {.text =
                                         "a module in the input is one of yours, or one that your "
                                         "code names, and exports what is called (--any-term)"},
    [PW_BEAM_ASSUME_NO_FLOAT_OVERFLOW] = {.text =
                                              "no integer is too large for arithmetic on floats "
                                              "(--check float-overflow)"},
    [PW_BEAM_ASSUME_EXACT_QUOTIENTS] =
        {.text = "integers that are divided by / lose no digits as floats"},
    [PW_BEAM_ASSUME_MONOTONIC_MATH] =
        {.text = "rounding never makes a monotonic function of math turn back"},
    [PW_BEAM_ASSUME_MAP_ORDER] = {.text = "one order of a map's keys, where the VM promises none"},
    [PW_BEAM_ASSUME_TABLE_ORDER] =
        {.text = "an unordered ETS table is traversed in the order of insertion"},
    [PW_BEAM_ASSUME_CLOCK] =
        {.text = "the call starts at 2026-01-01 00:00 UTC, which is also local time"},
    [PW_BEAM_ASSUME_RANDOM_NUMBERS] = {.text = "one sequence of random numbers"},
    [PW_BEAM_ASSUME_VARIABLES] = {.text = "environment variables are as they were in this run"},
    [PW_BEAM_ASSUME_SETTINGS] = {.text =
                                     "the application environment is as configured (--app-env)"},
    [PW_BEAM_ASSUME_PERSISTENT_TERMS] = {.text = "no persistent term is stored before the call"},
    [PW_BEAM_ASSUME_INSTALLATION] =
        {.text = "the node is this installation's, alone, with one scheduler"},
    [PW_BEAM_ASSUME_NO_APPLICATIONS] =
        {.text = "starting an application succeeds, and starts no process"},
    [PW_BEAM_ASSUME_NOTHING_STARTED] = {.text = "a process or table that is looked for and not "
                                                "found does not exist (--start, --setup)"},
    [PW_BEAM_ASSUME_UNLINKED_CRASH] =
        {.text = "a crash that does not reach the calling process is no failure"},
    [PW_BEAM_ASSUME_STUBS] = {.text = "stubs return only what is listed (--stub)"},
    [PW_BEAM_ASSUME_RAISES_ALLOWED] =
        {.text = "what your own code raises on purpose is intended (--allow-raises)"},
    [PW_BEAM_ASSUME_ALLOWED] = {.text = "these failures are intended (--allow)"}};
_Static_assert(PW_BEAM_ASSUMPTIONS <= 32, "each assumption has a bit");

void pw_beam_assumptions_gather(pw_beam_assumptions *assumptions, const pw_beam *beam) {
  if (beam->assumptions & ~assumptions->met) assumptions->met |= beam->assumptions;
  size_t processes = pw_beam_process_count(beam), most = assumptions->most_processes;
  while (processes > most &&
         !atomic_compare_exchange_weak(&assumptions->most_processes, &most, processes)) {
  }
}

static void state(pw_beam_assumption assumption, const pw_beam_flags *flags, pw_ledger *ledger) {
  if (wordings[assumption].unit) {
    pw_ledger_bound(ledger, "%s %d %s", wordings[assumption].text, wordings[assumption].limit,
                    wordings[assumption].unit);
    return;
  }
  pw_strings options = {0};
  if (assumption == PW_BEAM_ASSUME_STUBS) options = flags->stubs;
  if (assumption == PW_BEAM_ASSUME_ALLOWED) options = flags->allowed;
  pw_text text = {0};
  pw_text_add(&text, wordings[assumption].text);
  for (size_t i = 0; i < options.count; i++)
    pw_text_format(&text, "%s%s", i ? ", " : ": ", options.items[i]);
  pw_ledger_assume(ledger, "%s", text.bytes);
  pw_text_free(&text);
}

void pw_beam_assumptions_state(const pw_beam_assumptions *assumptions, const pw_beam_flags *flags,
                               pw_ledger *ledger) {
  size_t processes = assumptions->most_processes;
  if (processes > 1 && assumptions->seeks_races)
    pw_ledger_assume(ledger,
                     "in the schedules of %zu processes, a signal arrives as it is sent, and it "
                     "does not matter which makes a pid, a reference or an atom first",
                     processes);
  else if (processes > 1)
    pw_ledger_assume(ledger, "one schedule of %zu processes (--check race)", processes);
  for (pw_beam_assumption assumption = 0; assumption < PW_BEAM_ASSUMPTIONS; assumption++)
    if (assumptions->met >> assumption & 1) state(assumption, flags, ledger);
}
