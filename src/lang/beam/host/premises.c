#include "lang/beam/host/premises.h"

#include "lang/beam/input/entry.h"
#include "lang/beam/system/system.h"
#include "lang/beam/value/bits.h"

/* A bound is worded as its text, its limit and its unit. */
static const struct {
  const char *text;
  int limit;
  const char *unit;
} wordings[PW_PREMISE_COUNT] = {
    [PW_PREMISE_LIST_LENGTH] = {"lists of up to", PW_MAX_INPUT_CELLS, "elements"},
    [PW_PREMISE_BINARY_SIZE] = {"binaries of up to", PW_MAX_INPUT_BYTES, "bytes"},
    [PW_PREMISE_FUN_ARITY] = {"funs of up to", PW_MAX_INPUT_ARITY, "arguments"},
    [PW_PREMISE_AFTERMATH] = {"processes that outlive the call run until they wait, or for",
                              PW_AFTERMATH_REDUCTIONS, "reductions"},
    [PW_PREMISE_PURE_FUNS] = {.text = "a fun in the input is pure, and returns"},
    [PW_PREMISE_OWN_PID] = {.text = "a pid in the input is the caller's own"},
    [PW_PREMISE_NO_FLOAT_OVERFLOW] = {.text = "no integer is too large for arithmetic on floats "
                                              "(--check float-overflow)"},
    [PW_PREMISE_EXACT_QUOTIENTS] = {.text =
                                        "integers that are divided by / lose no digits as floats"},
    [PW_PREMISE_MAP_ORDER] = {.text = "one order of a map's keys, where the VM promises none"},
    [PW_PREMISE_TABLE_ORDER] =
        {.text = "an unordered ETS table is traversed in the order of insertion"},
    [PW_PREMISE_CLOCK] = {.text =
                              "the call starts at 2026-01-01 00:00 UTC, which is also local time"},
    [PW_PREMISE_RANDOM_NUMBERS] = {.text = "one sequence of random numbers"},
    [PW_PREMISE_VARIABLES] = {.text = "environment variables are as they were in this run"},
    [PW_PREMISE_SETTINGS] = {.text = "the application environment is as configured (--app-env)"},
    [PW_PREMISE_PERSISTENT_TERMS] = {.text = "no persistent term is stored before the call"},
    [PW_PREMISE_INSTALLATION] = {.text =
                                     "the node is this installation's, alone, with one scheduler"},
    [PW_PREMISE_NO_APPLICATIONS] = {.text =
                                        "starting an application succeeds, and starts no process"},
    [PW_PREMISE_UNLINKED_CRASH] =
        {.text = "a crash that does not reach the calling process is no failure"},
    [PW_PREMISE_STUBS] = {.text = "stubs return only what is listed (--stub)"},
    [PW_PREMISE_ALLOWED] = {.text = "these failures are intended (--allow)"}};
_Static_assert(PW_PREMISE_COUNT <= 32, "each premise has a bit");

void pw_premises_gather(pw_premises *premises, const pw_beam *beam) {
  if (beam->premises & ~premises->met) premises->met |= beam->premises;
  size_t processes = pw_system_process_count(beam), most = premises->most_processes;
  while (processes > most &&
         !atomic_compare_exchange_weak(&premises->most_processes, &most, processes)) {
  }
}

static void state(pw_premise premise, const pw_beam_flags *flags, pw_ledger *ledger) {
  if (wordings[premise].unit) {
    pw_ledger_bound(ledger, "%s %d %s", wordings[premise].text, wordings[premise].limit,
                    wordings[premise].unit);
    return;
  }
  pw_strings options = {0};
  if (premise == PW_PREMISE_STUBS) options = flags->stubs;
  if (premise == PW_PREMISE_ALLOWED) options = flags->allowed;
  pw_text text = {0};
  pw_text_add(&text, wordings[premise].text);
  for (size_t i = 0; i < options.count; i++)
    pw_text_format(&text, "%s%s", i ? ", " : ": ", options.items[i]);
  pw_ledger_assume(ledger, "%s", text.bytes);
  pw_text_free(&text);
}

void pw_premises_state(const pw_premises *premises, const pw_beam_flags *flags, pw_ledger *ledger) {
  size_t processes = premises->most_processes;
  if (processes > 1) pw_ledger_assume(ledger, "one schedule of %zu processes", processes);
  for (pw_premise premise = 0; premise < PW_PREMISE_COUNT; premise++)
    if (premises->met >> premise & 1) state(premise, flags, ledger);
}
