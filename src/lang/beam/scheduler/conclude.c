#include "lang/beam/scheduler/conclude.h"

#include "base/tunables.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/switch.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <string.h>

/* ---- Processes that outlive the call ---- */

static pw_beam_value let_others_run(pw_beam *beam, const pw_beam_value *arguments, void *data) {
  (void)arguments;
  const uint64_t *limit = data;
  if (!beam->system->ready || pw_beam_reductions(beam) > *limit) return PW_BEAM_NIL;
  pw_beam_yield(beam);
  return pw_beam_tail_call(beam, pw_beam_fun_new_native(beam->heap, 0, let_others_run, data, 0),
                           NULL, 0);
}

static void run_lingering(pw_beam *beam) {
  uint64_t limit = pw_beam_reductions(beam) + PW_BEAM_LINGER_REDUCTIONS;
  beam->system->has_returned = true;
  pw_beam_try(beam, pw_beam_fun_new_native(beam->heap, 0, let_others_run, &limit, 0), NULL, 0);
}

/* ---- Processes and tables that an application would have started ---- */

static bool text_mentions(pw_beam *beam, pw_beam_value binary, pw_beam_value name) {
  const uint8_t *bytes = pw_beam_bits_concrete_bytes(beam, pw_beam_as_bits(binary));
  if (!bytes) return false;
  const char *text = pw_arena_copy(beam->heap, bytes, (size_t)pw_beam_as_bits(binary)->size / 8);
  return strstr(text, pw_beam_without_elixir_prefix(pw_beam_atom_text(beam, name)));
}

/* Whether the name is near the top of the value, as an atom or in a message. Asks nothing. */
static bool mentions(pw_beam *beam, pw_beam_value value, pw_beam_value name, int depth) {
  value = pw_beam_peek(value);
  if (value == name) return true;
  if (!value || !depth || pw_beam_is_lazy(value)) return false;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_BITS: return text_mentions(beam, value, name);
  case PW_BEAM_KIND_CONS: return mentions(beam, pw_beam_as_cons(value)->head, name, depth - 1);
  case PW_BEAM_KIND_MAP:
    return mentions(beam, pw_beam_map_get_atom(value, PW_BEAM_ATOM(beam, "message")), name,
                    depth - 1);
  case PW_BEAM_KIND_TUPLE:
    for (size_t i = 0;
         i < PW_MIN(pw_beam_as_tuple(value)->box.size, PW_TUNED(beam_reason_elements)); i++)
      if (mentions(beam, pw_beam_element(value, i), name, depth - 1)) return true;
    return false;
  default: return false;
  }
}

/* Whether the failure is about the name: the reason mentions it, or it is the first argument of the
 * built-in that failed. */
static bool is_about(pw_beam *beam, const pw_beam_result *result, pw_beam_value name) {
  if (mentions(beam, result->value, name, PW_TUNED(beam_reason_depth))) return true;
  const pw_beam_cons *top = pw_beam_first_cell(result->stack);
  return top && pw_beam_is_boxed(top->head, PW_BEAM_KIND_TUPLE) &&
         pw_beam_as_tuple(top->head)->box.size == 4 &&
         mentions(beam, pw_beam_element(top->head, 2), name, 2);
}

/* Whether an application other than the runtime's own has a callback that starts processes. */
static bool has_application(pw_beam *beam) {
  PW_BEAM_EACH (entry, beam->helper ? pw_beam_helper_environment(beam->helper) : PW_BEAM_NIL) {
    pw_beam_value application = pw_beam_element(entry->head, 0);
    if (pw_beam_words_have("kernel elixir logger mix iex ex_unit hex",
                           pw_beam_atom_text(beam, application)))
      continue;
    pw_beam_value found =
        PW_BEAM_ON_HELPER(beam, "application", "get_key", application, PW_BEAM_ATOM(beam, "mod"));
    if (!pw_beam_is_atom(found) && pw_beam_element(found, 1) != PW_BEAM_NIL) return true;
  }
  return false;
}

static void end_if_application_is_missing(pw_beam *beam, const pw_beam_result *result) {
  const pw_beam_system *system = beam->system;
  pw_beam_value name = system->names.missed;
  if (!name || pw_beam_map_get_atom(system->names.processes, name) ||
      pw_beam_map_get_atom(system->names.tables, name) || !is_about(beam, result, name) ||
      !(system->settings.expects_applications || has_application(beam)))
    return;
  pw_path_end(beam->path, PW_END_UNSUPPORTED, "use of %s, whose application is not running",
              pw_beam_without_elixir_prefix(pw_beam_atom_text(beam, name)));
  beam->path->outcome.place = result->place;
}

size_t pw_beam_process_count(const pw_beam *beam) {
  return beam->system ? beam->system->processes.count : 1;
}

void pw_beam_conclude(pw_beam *beam, pw_beam_result *result) {
  const pw_beam_system *system = beam->system;
  if (!system) return;
  if (result->ending == PW_BEAM_ENDING_RETURNED) {
    if (!beam->path->wants.finds_faults) return;
    if (system->ready) run_lingering(beam);
    if (system->ready || pw_beam_clock_has_timers(&system->clock))
      pw_beam_rely_on(beam, PW_BEAM_ASSUME_LINGER_LIMIT);
    return;
  }
  if (result->ending == PW_BEAM_ENDING_KILLED && system->first->origin.file)
    result->place = system->first->origin;
  end_if_application_is_missing(beam, result);
}
