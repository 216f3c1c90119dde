/* What is left to do when the call under analysis has ended. */
#include "lang/beam/system/system.h"

#include "lang/beam/host/helper.h"
#include "lang/beam/host/plain.h"
#include "lang/beam/system/state.h"

enum { SEARCHED_DEPTH = 6, SEARCHED_ELEMENTS = 8 };

/* ---- Processes that outlive the call ---- */

static pw_value let_others_run(pw_beam *beam, const pw_value *arguments, void *data) {
  (void)arguments;
  const uint64_t *limit = data;
  if (!beam->system->ready || pw_beam_reductions(beam) > *limit) return PW_NIL;
  pw_process_yield(beam);
  return pw_beam_tail_call(beam, pw_fun_new_native(beam->heap, 0, let_others_run, data, 0), NULL,
                           0);
}

static void run_aftermath(pw_beam *beam) {
  uint64_t limit = pw_beam_reductions(beam) + PW_AFTERMATH_REDUCTIONS;
  beam->system->has_returned = true;
  pw_beam_try(beam, pw_fun_new_native(beam->heap, 0, let_others_run, &limit, 0), NULL, 0);
}

/* ---- Processes and tables that an application would have started ---- */

static const char *without_prefix(const char *name) {
  return strncmp(name, "Elixir.", strlen("Elixir.")) ? name : name + strlen("Elixir.");
}

static bool text_mentions(pw_beam *beam, pw_value binary, pw_value name) {
  const uint8_t *bytes = pw_bits_plain(beam, pw_value_bits(binary));
  if (!bytes) return false;
  const char *text = pw_arena_copy(beam->heap, bytes, (size_t)pw_value_bits(binary)->size / 8);
  return strstr(text, without_prefix(pw_atom_text(beam, name)));
}

/* Whether the name is near the top of the value, as an atom or in a message. Asks nothing. */
static bool mentions(pw_beam *beam, pw_value value, pw_value name, int depth) {
  value = pw_beam_peek(value);
  if (value == name) return true;
  if (!value || !depth || pw_value_is_lazy(value)) return false;
  switch (pw_value_kind(value)) {
  case PW_KIND_BITS: return text_mentions(beam, value, name);
  case PW_KIND_CONS: return mentions(beam, pw_value_cons(value)->head, name, depth - 1);
  case PW_KIND_MAP:
    return mentions(beam, pw_value_map_field(value, PW_ATOM(beam, "message")), name, depth - 1);
  case PW_KIND_TUPLE:
    for (size_t i = 0; i < PW_MIN(pw_value_tuple(value)->box.size, SEARCHED_ELEMENTS); i++)
      if (mentions(beam, pw_plain_at(value, i), name, depth - 1)) return true;
    return false;
  default: return false;
  }
}

/* Either the reason says so, or the name is the first argument of the built-in that failed. */
static bool is_about(pw_beam *beam, const pw_result *result, pw_value name) {
  if (mentions(beam, result->value, name, SEARCHED_DEPTH)) return true;
  const pw_cons *top = pw_plain_cell(result->stack);
  return top && pw_value_is_boxed(top->head, PW_KIND_TUPLE) &&
         pw_value_tuple(top->head)->box.size == 4 &&
         mentions(beam, pw_plain_at(top->head, 2), name, 2);
}

/* Whether an application other than the runtime's own has a callback that starts processes. */
static bool has_application(pw_beam *beam) {
  PW_PLAIN_EACH (entry, beam->helper ? pw_helper_environment(beam->helper) : PW_NIL) {
    pw_value application = pw_plain_at(entry->head, 0);
    if (pw_words_have("kernel elixir logger mix iex ex_unit hex", pw_atom_text(beam, application)))
      continue;
    pw_value found = PW_ASK(beam, "application", "get_key", application, PW_ATOM(beam, "mod"));
    if (!pw_value_is_atom(found) && pw_plain_at(found, 1) != PW_NIL) return true;
  }
  return false;
}

static void excuse_missed_name(pw_beam *beam, const pw_result *result) {
  const pw_beam_system *system = beam->system;
  pw_value name = system->missed_name;
  if (!name || pw_value_map_field(system->names, name) ||
      pw_value_map_field(system->table_names, name) || !is_about(beam, result, name) ||
      !(system->expects_applications || has_application(beam)))
    return;
  pw_path_end(beam->path, PW_END_UNSUPPORTED, "use of %s, whose application is not running",
              without_prefix(pw_atom_text(beam, name)));
  beam->path->outcome.place = result->place;
}

size_t pw_system_process_count(const pw_beam *beam) {
  return beam->system ? beam->system->actors.count : 1;
}

void pw_system_conclude(pw_beam *beam, pw_result *result) {
  const pw_beam_system *system = beam->system;
  if (!system) return;
  if (result->ending == PW_ENDING_RETURNED) {
    if (!beam->path->wants.finds_faults) return;
    if (system->ready) run_aftermath(beam);
    if (system->ready || pw_clock_has_timers(&system->clock))
      pw_beam_rely(beam, PW_PREMISE_AFTERMATH);
    return;
  }
  if (result->ending == PW_ENDING_KILLED && system->first->origin.file)
    result->place = system->first->origin;
  excuse_missed_name(beam, result);
}
