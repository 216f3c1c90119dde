#include "lang/beam/system/state.h"

#include <string.h>

void pw_pointers_add(pw_beam *beam, pw_pointers *pointers, void *item) {
  if (pointers->count == pointers->capacity) {
    pointers->capacity = 2 * pointers->capacity + 8;
    void **items = pw_arena_new(beam->heap, pointers->capacity, sizeof *items);
    for (size_t i = 0; i < pointers->count; i++) items[i] = pointers->items[i];
    pointers->items = items;
  }
  pointers->items[pointers->count++] = item;
}

pw_beam_system *pw_system_start(pw_beam *beam) {
  pw_beam_system *system = beam->system = pw_arena_new(beam->heap, 1, sizeof *system);
  system->names = system->table_names = system->global_names = pw_value_empty_map();
  system->persistent_terms = system->variables = system->applications = pw_value_empty_map();
  system->clock.now = pw_value_small(0);
  pw_actor *first = pw_actor_new(beam, pw_value_handle(PW_KIND_PID, 0));
  first->process = pw_process_first(beam);
  first->state = PW_ACTOR_RUNNING;
  pw_pointers_add(beam, &system->actors, first);
  system->first = system->running = first;
  return system;
}

/* ---- Actors and references ---- */

pw_actor *pw_actor_new(pw_beam *beam, pw_value pid) {
  pw_actor *actor = pw_arena_new(beam->heap, 1, sizeof *actor);
  actor->pid = pid;
  actor->leader = actor->parent = pw_service_leader();
  actor->initial_call = (pw_mfa){PW_ATOM(beam, "erlang"), PW_ATOM(beam, "apply"), 2};
  actor->state = PW_ACTOR_WAITING;
  actor->cursor = actor->end = &actor->letters;
  actor->dictionary = actor->flags = actor->links = pw_value_empty_map();
  return actor;
}

pw_actor *pw_actor_find(pw_beam *beam, pw_value pid) {
  pid = pw_beam_expect(beam, pid, PW_KINDS(PID));
  const pw_pointers *actors = &pw_system_of(beam)->actors;
  uint64_t number = pw_value_handle_number(pid);
  if (number >= actors->count) return pw_service_find(beam, pid);
  pw_actor *actor = actors->items[number];
  return actor->state == PW_ACTOR_DEAD ? NULL : actor;
}

pw_actor *pw_actor_named(pw_beam *beam, pw_value name) {
  pw_beam_system *system = pw_system_of(beam);
  pw_value pid = pw_beam_map_find(beam, system->names, name);
  if (pid) return pw_value_is_atom(pid) ? NULL : pw_actor_find(beam, pid);
  name = pw_beam_peek(name);
  if (pw_value_is_lazy(name)) return NULL;
  pw_actor *service = pw_service_named(beam, name);
  if (!service) system->missed_name = name;
  return service;
}

void pw_actor_unregister(pw_beam *beam, pw_actor *actor) {
  pw_beam_system *system = beam->system;
  if (!actor->name) return;
  system->names = pw_beam_map_put(beam, system->names, actor->name, PW_ATOM(beam, "undefined"));
  actor->name = PW_NO_VALUE;
}

pw_referent *pw_referent_new(pw_beam *beam) {
  pw_pointers *referents = &pw_system_of(beam)->referents;
  pw_referent *referent = pw_arena_new(beam->heap, 1, sizeof *referent);
  referent->reference = pw_value_handle(PW_KIND_REFERENCE, referents->count);
  pw_pointers_add(beam, referents, referent);
  return referent;
}

pw_referent *pw_referent_find(pw_beam *beam, pw_value reference) {
  uint64_t number = pw_value_handle_number(pw_beam_expect(beam, reference, PW_KINDS(REFERENCE)));
  const pw_pointers *referents = &pw_system_of(beam)->referents;
  return number < referents->count ? referents->items[number]
                                   : pw_arena_new(beam->heap, 1, sizeof(pw_referent));
}

/* ---- Arguments and results ---- */

const pw_value *pw_argument_tuple(pw_beam *beam, pw_value value, uint32_t arity) {
  value = pw_beam_peek(value);
  bool fits = pw_value_is_lazy(value) ? pw_lazy_is_tuple(beam, value, arity)
                                      : pw_value_is_boxed(value, PW_KIND_TUPLE) &&
                                            pw_value_tuple(value)->box.size == arity;
  return fits ? pw_value_tuple(pw_beam_force(beam, value))->elements : NULL;
}

bool pw_argument_boolean(pw_beam *beam, pw_value value) {
  if (pw_compare_exact(beam, value, PW_ATOM_TRUE)) return true;
  if (!pw_compare_exact(beam, value, PW_ATOM_FALSE)) pw_beam_badarg(beam);
  return false;
}

pw_value pw_argument_atom(pw_beam *beam, pw_value value) {
  return pw_beam_expect(beam, value, PW_KINDS(ATOM));
}

int64_t pw_argument_integer(pw_beam *beam, pw_value value, int64_t low, int64_t high) {
  int64_t number;
  if (!pw_number_pick(beam, value, low, high, &number)) pw_beam_badarg(beam);
  return number;
}

bool pw_argument_option(pw_beam *beam, pw_value *list, pw_entry *option) {
  pw_value element;
  if (!pw_list_next(beam, list, &element)) {
    pw_list_expect_end(beam, *list);
    return false;
  }
  const pw_value *pair = pw_argument_tuple(beam, element, 2);
  option->key = pw_argument_atom(beam, pair ? pair[0] : element);
  option->value = pair ? pair[1] : PW_ATOM_TRUE;
  return true;
}

bool pw_words_have(const char *words, const char *word) {
  while (*words) {
    size_t size = strcspn(words, " ");
    if (words[size - 1] == '*' ? !strncmp(words, word, size - 1)
                               : !strncmp(words, word, size) && !word[size])
      return true;
    words += size + (words[size] == ' ');
  }
  return false;
}

pw_value pw_system_string(pw_beam *beam, const char *text) {
  pw_value list = PW_NIL;
  for (size_t i = strlen(text); i--;)
    list = pw_value_new_cons(beam->heap, pw_value_small((uint8_t)text[i]), list);
  return list;
}

pw_value pw_system_keys(pw_beam *beam, pw_value map) {
  pw_columns columns = pw_value_map_columns(beam->heap, map);
  pw_beam_charge(beam, columns.count);
  return pw_value_new_list(beam->heap, columns.keys, columns.count, PW_NIL);
}

pw_value pw_system_pairs(pw_beam *beam, pw_value map) {
  pw_columns columns = pw_value_map_columns(beam->heap, map);
  pw_list_builder pairs = {0};
  pw_beam_charge(beam, columns.count);
  for (size_t i = 0; i < columns.count; i++)
    pw_list_add(beam, &pairs, PW_TUPLE(beam->heap, columns.keys[i], columns.values[i]));
  return pw_list_finish(&pairs, PW_NIL);
}
