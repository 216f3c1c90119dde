#include "lang/beam/process/system.h"

#include <string.h>

void pw_beam_pointers_add(pw_beam *beam, pw_beam_pointers *pointers, void *item) {
  if (pointers->count == pointers->capacity) {
    pointers->capacity = 2 * pointers->capacity + 8;
    void **items = pw_arena_new(beam->heap, pointers->capacity, sizeof *items);
    for (size_t i = 0; i < pointers->count; i++) items[i] = pointers->items[i];
    pointers->items = items;
  }
  pointers->items[pointers->count++] = item;
}

pw_beam_system *pw_beam_system_start(pw_beam *beam) {
  pw_beam_system *system = beam->system = pw_arena_new(beam->heap, 1, sizeof *system);
  system->names = system->table_names = system->global_names = pw_beam_empty_map();
  system->persistent_terms = system->variables = system->applications = pw_beam_empty_map();
  system->clock.now = pw_beam_small(0);
  pw_beam_process *first = pw_beam_process_new(beam, pw_beam_handle(PW_BEAM_KIND_PID, 0));
  first->process = pw_beam_coroutine_first(beam);
  first->state = PW_BEAM_PROCESS_RUNNING;
  pw_beam_pointers_add(beam, &system->actors, first);
  system->first = system->running = first;
  return system;
}

/* ---- Actors and references ---- */

pw_beam_process *pw_beam_process_new(pw_beam *beam, pw_beam_value pid) {
  pw_beam_process *actor = pw_arena_new(beam->heap, 1, sizeof *actor);
  actor->pid = pid;
  actor->leader = actor->parent = pw_beam_service_leader();
  actor->initial_call = (pw_beam_mfa){PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "apply"), 2};
  actor->state = PW_BEAM_PROCESS_WAITING;
  actor->cursor = actor->end = &actor->letters;
  actor->dictionary = actor->flags = actor->links = pw_beam_empty_map();
  return actor;
}

pw_beam_process *pw_beam_process_find(pw_beam *beam, pw_beam_value pid) {
  pid = pw_beam_expect(beam, pid, PW_BEAM_KINDS(PID));
  const pw_beam_pointers *actors = &pw_beam_system_of(beam)->actors;
  uint64_t number = pw_beam_handle_number(pid);
  if (number >= actors->count) return pw_beam_service_find(beam, pid);
  pw_beam_process *actor = actors->items[number];
  return actor->state == PW_BEAM_PROCESS_DEAD ? NULL : actor;
}

pw_beam_process *pw_beam_process_named(pw_beam *beam, pw_beam_value name) {
  pw_beam_system *system = pw_beam_system_of(beam);
  pw_beam_value pid = pw_beam_map_find(beam, system->names, name);
  if (pid) return pw_beam_is_atom(pid) ? NULL : pw_beam_process_find(beam, pid);
  name = pw_beam_peek(name);
  if (pw_beam_is_lazy(name)) return NULL;
  pw_beam_process *service = pw_beam_service_named(beam, name);
  if (!service) system->missed_name = name;
  return service;
}

void pw_beam_process_unregister(pw_beam *beam, pw_beam_process *actor) {
  pw_beam_system *system = beam->system;
  if (!actor->name) return;
  system->names =
      pw_beam_map_put(beam, system->names, actor->name, PW_BEAM_ATOM(beam, "undefined"));
  actor->name = PW_BEAM_NO_VALUE;
}

pw_beam_referent *pw_beam_referent_new(pw_beam *beam) {
  pw_beam_pointers *referents = &pw_beam_system_of(beam)->referents;
  pw_beam_referent *referent = pw_arena_new(beam->heap, 1, sizeof *referent);
  referent->reference = pw_beam_handle(PW_BEAM_KIND_REFERENCE, referents->count);
  pw_beam_pointers_add(beam, referents, referent);
  return referent;
}

pw_beam_referent *pw_beam_referent_find(pw_beam *beam, pw_beam_value reference) {
  uint64_t number =
      pw_beam_handle_number(pw_beam_expect(beam, reference, PW_BEAM_KINDS(REFERENCE)));
  const pw_beam_pointers *referents = &pw_beam_system_of(beam)->referents;
  return number < referents->count ? referents->items[number]
                                   : pw_arena_new(beam->heap, 1, sizeof(pw_beam_referent));
}

/* ---- Arguments and results ---- */

const pw_beam_value *pw_beam_argument_tuple(pw_beam *beam, pw_beam_value value, uint32_t arity) {
  value = pw_beam_peek(value);
  bool fits = pw_beam_is_lazy(value) ? pw_beam_lazy_is_tuple(beam, value, arity)
                                     : pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE) &&
                                           pw_beam_as_tuple(value)->box.size == arity;
  return fits ? pw_beam_as_tuple(pw_beam_force(beam, value))->elements : NULL;
}

bool pw_beam_argument_boolean(pw_beam *beam, pw_beam_value value) {
  if (pw_beam_compare_exact(beam, value, PW_BEAM_TRUE)) return true;
  if (!pw_beam_compare_exact(beam, value, PW_BEAM_FALSE)) pw_beam_badarg(beam);
  return false;
}

pw_beam_value pw_beam_argument_atom(pw_beam *beam, pw_beam_value value) {
  return pw_beam_expect(beam, value, PW_BEAM_KINDS(ATOM));
}

int64_t pw_beam_argument_integer(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high) {
  int64_t number;
  if (!pw_beam_number_pick(beam, value, low, high, &number)) pw_beam_badarg(beam);
  return number;
}

bool pw_beam_argument_option(pw_beam *beam, pw_beam_value *list, pw_beam_map_entry *option) {
  pw_beam_value element;
  if (!pw_beam_list_next(beam, list, &element)) {
    pw_beam_list_expect_end(beam, *list);
    return false;
  }
  const pw_beam_value *pair = pw_beam_argument_tuple(beam, element, 2);
  option->key = pw_beam_argument_atom(beam, pair ? pair[0] : element);
  option->value = pair ? pair[1] : PW_BEAM_TRUE;
  return true;
}

bool pw_beam_words_have(const char *words, const char *word) {
  while (*words) {
    size_t size = strcspn(words, " ");
    if (words[size - 1] == '*' ? !strncmp(words, word, size - 1)
                               : !strncmp(words, word, size) && !word[size])
      return true;
    words += size + (words[size] == ' ');
  }
  return false;
}

pw_beam_value pw_beam_list_of_string(pw_beam *beam, const char *text) {
  pw_beam_value list = PW_BEAM_NIL;
  for (size_t i = strlen(text); i--;)
    list = pw_beam_new_cons(beam->heap, pw_beam_small((uint8_t)text[i]), list);
  return list;
}

pw_beam_value pw_beam_list_keys(pw_beam *beam, pw_beam_value map) {
  pw_beam_columns columns = pw_beam_map_columns(beam->heap, map);
  pw_beam_charge(beam, columns.count);
  return pw_beam_new_list(beam->heap, columns.keys, columns.count, PW_BEAM_NIL);
}

pw_beam_value pw_beam_list_pairs(pw_beam *beam, pw_beam_value map) {
  pw_beam_columns columns = pw_beam_map_columns(beam->heap, map);
  pw_beam_list_builder pairs = {0};
  pw_beam_charge(beam, columns.count);
  for (size_t i = 0; i < columns.count; i++)
    pw_beam_list_add(beam, &pairs, PW_BEAM_TUPLE(beam->heap, columns.keys[i], columns.values[i]));
  return pw_beam_list_finish(&pairs, PW_BEAM_NIL);
}
