#include "lang/beam/session/session.h"

#include "base/tunables.h"
#include "lang/beam/code/module.h"
#include "lang/beam/models/models.h"
#include "lang/beam/race/operations.h"
#include "lang/beam/session/declared.h"
#include "lang/beam/session/linkage.h"
#include "lang/beam/session/mix.h"
#include "lang/beam/session/stubs.h"
#include "lang/beam/start/parts.h"
#include "lang/beam/start/start_up.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"

#include <inttypes.h>
#include <string.h>

enum {
  CODE_PATH,
  UNITS,
  GENERATED,
  ENTRIES,
  STUBS,
  CONCRETE,
  ALLOWED,
  NOTES,
  TOOLCHAIN,
  RELEASE,
  START
};

enum { DEFAULT_REORDERINGS = 3 };

/* ---- The request ---- */

static void add_option(pw_beam_session *self, pw_beam_value *options, const char *name,
                       const char *const *texts, size_t count) {
  pw_arena *heap = &self->arena;
  pw_beam_value list = PW_BEAM_NIL;
  while (count) list = pw_beam_new_cons(heap, pw_beam_binary_of_string(heap, texts[--count]), list);
  *options = pw_beam_new_cons(
      heap, PW_BEAM_TUPLE(heap, pw_beam_atom_named(self->atoms, name), list), *options);
}

static void add_strings(pw_beam_session *self, pw_beam_value *options, const char *name,
                        pw_strings texts) {
  add_option(self, options, name, texts.items, texts.count);
}

static bool add_files(pw_beam_session *self, pw_beam_value *options,
                      const pw_target_request *request, pw_error *error) {
  pw_strings files = {0}, projects = {0};
  bool is_ready = true;
  for (size_t i = 0; is_ready && i < request->file_count; i++) {
    const char *file = request->files[i];
    if (!pw_beam_mix_is_project(file)) {
      PW_PUSH(files, file);
      continue;
    }
    const char *folder = pw_beam_helper_folder(self->helper);
    const char *facts = pw_arena_format(&self->arena, "%s/project%zu", folder, i);
    is_ready =
        pw_beam_mix_compile(file, folder, facts, self->flags.stubs.count > 0, request, error);
    PW_PUSH(projects, facts);
  }
  add_strings(self, options, "files", files);
  add_strings(self, options, "projects", projects);
  PW_RELEASE(files);
  PW_RELEASE(projects);
  return is_ready;
}

static bool add_calls(pw_beam_session *self, pw_beam_value *options,
                      const pw_target_request *request, pw_error *error) {
  const char *first = request->call;
  if (first &&
      !pw_beam_declared_read(&first, !request->wants.shapes_inputs, &self->declared, error))
    return false;
  if (self->declared.text && (request->call_count > 1 || self->flags.modules.count))
    return pw_error_set(error, "a call that declares its inputs must be the only one");
  if (request->call_count > 1)
    add_option(self, options, "calls", request->calls, request->call_count);
  else
    add_option(self, options, "calls", &first, first != NULL);
  return true;
}

static bool ask_to_open(pw_beam_session *self, const pw_target_request *request,
                        pw_beam_value *reply, pw_error *error) {
  pw_beam_value options = PW_BEAM_NIL;
  if (!add_calls(self, &options, request, error) || !add_files(self, &options, request, error))
    return false;
  add_option(self, &options, "flags", request->flags, request->flag_count);
  double seconds = PW_TUNED(beam_doctest_share) * PW_MIN(pw_budget_left(&request->budget), 1e6);
  const char *milliseconds = pw_arena_format(&self->arena, "%.0f", 1000 * seconds);
  const char *inputs = self->flags.any_term ? "any_term" : "well_formed";
  add_option(self, &options, "examples", &milliseconds, 1);
  add_option(self, &options, "inputs", &inputs, request->wants.shapes_inputs);
  add_strings(self, &options, "modules", self->flags.modules);
  add_strings(self, &options, "concrete", self->flags.concrete);
  add_strings(self, &options, "allowed", self->flags.allowed);
  add_strings(self, &options, "stubs", self->flags.stubs);
  add_strings(self, &options, "code_path", self->flags.code_path);
  add_strings(self, &options, "settings", self->flags.settings);
  add_strings(self, &options, "started", self->flags.started);
  add_strings(self, &options, "setups", self->flags.setups);
  return pw_beam_helper_ask(self->helper, "open", options, &request->budget, &self->arena, reply,
                            error);
}

/* ---- The reply ---- */

static void add_note(pw_beam_session *self, pw_beam_value note, pw_ledger *ledger) {
  pw_note added = {.kind = PW_NOTE_WARNING,
                   .text = pw_beam_binary_string(&self->arena, pw_beam_element(note, 1))};
  if (pw_beam_is_atom_named(self->atoms, pw_beam_element(note, 0), "bound"))
    added.kind = PW_NOTE_BOUND;
  if (pw_beam_is_atom_named(self->atoms, pw_beam_element(note, 0), "assumption"))
    added.kind = PW_NOTE_ASSUMPTION;
  pw_ledger_add(ledger, added);
}

static bool add_units(pw_beam_session *self, pw_beam_value units, bool are_users, pw_error *error) {
  PW_BEAM_EACH (unit, units) {
    const char *source = pw_beam_binary_string(&self->arena, pw_beam_element(unit->head, 1));
    if (are_users)
      pw_beam_program_set_source(self->program, pw_beam_element(unit->head, 0), source);
    if (are_users) pw_names_intern(&self->sources, source, strlen(source));
    pw_beam_value image = pw_beam_element(unit->head, 2);
    if (pw_beam_is_atom(image)) continue;
    size_t size;
    const uint8_t *bytes = pw_beam_binary_bytes(image, &size);
    if (!pw_beam_program_add_module(self->program, source, bytes, size, are_users, error))
      return false;
  }
  return true;
}

/* Returns which of them are pinned. */
static const bool *read_seeds(pw_beam_session *self, pw_beam_session_entry *entry,
                              pw_beam_value seeds) {
  pw_arena *heap = &self->arena;
  bool *pinned = pw_arena_new(heap, entry->function.arity, sizeof *pinned);
  entry->seeds = pw_arena_new(heap, entry->function.arity, sizeof *entry->seeds);
  entry->written = pw_arena_new(heap, entry->function.arity, sizeof *entry->written);
  size_t index = 0;
  PW_BEAM_EACH (seed, seeds) {
    entry->seeds[index] = pw_beam_element(seed->head, 1);
    pinned[index] = pw_beam_declared_argument(self, entry->seeds[index]) != NULL;
    if (pw_beam_is_atom_named(self->atoms, pw_beam_element(seed->head, 0), "pinned")) {
      pinned[index] = true;
      entry->written[index] =
          PW_BEAM_TUPLE(heap, pw_beam_atom_named(self->atoms, "$pathwise_source"),
                        pw_beam_element(seed->head, 2));
    }
    index++;
  }
  return pinned;
}

static bool add_entry(pw_beam_session *self, pw_beam_value facts, const pw_target_request *request,
                      pw_error *error) {
  pw_beam_session_entry entry = {.language = pw_beam_element(facts, 0),
                                 .function = pw_beam_mfa_of_tuple(pw_beam_element(facts, 1))};
  const char *title = self->declared.text;
  if (!title) title = pw_beam_binary_string(&self->arena, pw_beam_element(facts, 2));
  pw_beam_value spec = pw_beam_element(facts, 3), seeds = pw_beam_element(facts, 4);
  entry.documented = pw_beam_element(facts, 6);
  entry.is_of_module = pw_beam_is_atom_named(self->atoms, seeds, "examples");
  if (!request->wants.shapes_inputs && !self->declared.text)
    return pw_error_set(
        error, "the call '%s' declares no input; write one as in 'Sort.run(int list[n])'", title);
  pw_beam_entry_request wanted = {.arity = entry.function.arity,
                                  .spec = spec,
                                  .examples = pw_beam_element(facts, 5),
                                  .examples_give_types = entry.is_of_module,
                                  .any_term = self->flags.any_term,
                                  .name = title};
  if (!pw_beam_is_atom(seeds)) wanted.pinned = read_seeds(self, &entry, seeds);
  wanted.seeds = entry.seeds;
  if (request->wants.shapes_inputs)
    entry.inputs = pw_beam_entry_new(&self->arena, self->atoms, &wanted, request->ledger);
  /* Loading it now makes a fault in its file bad input, and not the end of a path. */
  const pw_beam_module *module =
      pw_beam_program_module(self->program, entry.function.module, error);
  if (!module)
    return !error->message[0] && pw_error_set(error, "%s: its module has no .beam file", title);
  entry.place = pw_beam_module_function_place(module, entry.function.name, entry.function.arity);
  PW_PUSH(self->entries, entry);
  PW_PUSH(self->titles, title);
  return true;
}

static bool count_calls(pw_beam_session *self, const pw_target_request *request, pw_error *error) {
  self->counted = PW_BEAM_NIL;
  if (request->cost.kind == PW_COST_BYTES)
    return pw_error_set(error, "--cost bytes is for C: the Erlang VM could not confirm it");
  if (request->cost.kind != PW_COST_CALLS) return true;
  pw_arena *heap = &self->arena;
  pw_beam_value name = PW_BEAM_TUPLE(heap, self->entries.items[0].function.module,
                                     pw_beam_binary_of_string(heap, request->cost.function));
  if (!pw_beam_helper_ask(self->helper, "counted", name, &request->budget, heap, &self->counted,
                          error))
    return false;
  PW_BEAM_EACH (function, self->counted)
    pw_beam_program_count_calls(self->program, pw_beam_mfa_of_tuple(function->head));
  return true;
}

pw_beam_machine_options pw_beam_session_machine_options(const pw_beam_session *session) {
  return (pw_beam_machine_options){.program = session->program,
                                   .helper = session->helper,
                                   .release = session->release,
                                   .seeks_float_overflow = session->seeks_float_overflow};
}

static bool try_start_up(pw_beam_session *self, pw_beam_value facts,
                         const pw_target_request *request, pw_error *error) {
  self->start = (pw_beam_start_plan){.steps = pw_beam_element(facts, 0),
                                     .omitted = pw_beam_element(facts, 1),
                                     .silenced = pw_beam_element(facts, 2)};
  pw_beam_parts_install(&self->arena, self->program, &self->start);
  pw_beam_machine_options options = pw_beam_session_machine_options(self);
  return pw_beam_start_up_try(&self->start, &options, &request->budget, &self->arena,
                              request->ledger, error);
}

static void seek_races(pw_beam_session *self) {
  uint64_t most = self->flags.reorderings ? self->flags.reorderings : DEFAULT_REORDERINGS;
  self->race_bound = (pw_beam_race_bound){
      most, pw_arena_format(&self->arena,
                            "schedules that reverse up to %" PRIu64 " race%s (--reorderings)", most,
                            most == 1 ? "" : "s")};
  self->assumptions->seeks_races = true;
  pw_beam_operations_install(self->program);
}

bool pw_beam_session_open(pw_beam_session *session, const pw_target_request *request,
                          const pw_beam_flags *options, pw_error *error) {
  *session =
      (pw_beam_session){.program = pw_beam_program_new(&pw_beam_standard_linkage),
                        .flags = *options,
                        .seeks_float_overflow = request->checks & PW_OPTIONAL_FLOAT_OVERFLOW};
  if (options->reorderings && !(request->checks & PW_OPTIONAL_RACE))
    return pw_error_set(error, "--reorderings needs --check race");
  session->atoms = pw_beam_program_atoms(session->program);
  session->helper = pw_beam_helper_start(session->atoms, error);
  pw_arena *heap = &session->arena;
  session->assumptions = pw_arena_new(heap, 1, sizeof *session->assumptions);
  pw_beam_value reply;
  if (!session->helper || !ask_to_open(session, request, &reply, error)) return false;
  PW_BEAM_EACH (note, pw_beam_element(reply, NOTES)) add_note(session, note->head, request->ledger);
  PW_BEAM_EACH (folder, pw_beam_element(reply, CODE_PATH))
    pw_beam_program_add_folder(session->program,
                               pw_beam_binary_string(heap, pw_beam_element(folder->head, 0)),
                               pw_beam_element(folder->head, 1) == PW_BEAM_TRUE);
  if (!add_units(session, pw_beam_element(reply, UNITS), true, error) ||
      !add_units(session, pw_beam_element(reply, GENERATED), false, error))
    return false;
  PW_BEAM_EACH (stub, pw_beam_element(reply, STUBS))
    pw_beam_stub_add(heap, session->program, pw_beam_mfa_of_tuple(pw_beam_element(stub->head, 0)),
                     pw_beam_element(stub->head, 1));
  PW_BEAM_EACH (function, pw_beam_element(reply, CONCRETE))
    pw_beam_stub_concretize(heap, session->program, pw_beam_mfa_of_tuple(function->head));
  pw_beam_models_install(session->program);
  if (request->checks & PW_OPTIONAL_RACE) seek_races(session);
  PW_BEAM_EACH (entry, pw_beam_element(reply, ENTRIES))
    if (!add_entry(session, entry->head, request, error)) return false;
  session->allowed = pw_beam_element(reply, ALLOWED);
  session->toolchain = pw_beam_binary_string(heap, pw_beam_element(reply, TOOLCHAIN));
  session->release = (unsigned)pw_beam_small_number(pw_beam_element(reply, RELEASE));
  return count_calls(session, request, error) &&
         try_start_up(session, pw_beam_element(reply, START), request, error);
}

void pw_beam_session_free(pw_beam_session *session) {
  pw_beam_start_up_free(&session->start);
  pw_beam_helper_free(session->helper);
  pw_beam_program_free(session->program);
  pw_call_free(&session->declared);
  PW_RELEASE(session->entries);
  PW_RELEASE(session->titles);
  pw_names_free(&session->sources);
  pw_arena_free(&session->arena);
}
