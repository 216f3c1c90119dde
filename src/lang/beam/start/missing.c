#include "lang/beam/start/missing.h"

#include "base/tunables.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/conclude.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <ctype.h>
#include <string.h>

enum { FRAME_SIZE = 4, FRAME_ARGUMENTS = 2, FRAME_LOCATION };
/* `lookup() || raise` is on one line, and a `case` with a clause that raises takes a few. */
enum { LINES_OF_A_TEST = 4 };

/* An atom as Elixir writes it. */
static const char *atom_text(pw_beam *beam, pw_beam_value atom) {
  const char *whole = pw_beam_atom_text(beam, atom), *shown = pw_beam_without_elixir_prefix(whole);
  return shown == whole ? pw_arena_format(beam->heap, ":%s", whole) : shown;
}

/* ---- What a failure mentions ---- */

static bool is_in_name(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static bool text_mentions(pw_beam *beam, pw_beam_value binary, pw_beam_value name) {
  const uint8_t *bytes = pw_beam_bits_concrete_bytes(beam, pw_beam_as_bits(binary));
  if (!bytes || !pw_beam_is_atom(name)) return false;
  const char *text = pw_arena_copy(beam->heap, bytes, (size_t)pw_beam_as_bits(binary)->size / 8),
             *word = atom_text(beam, name);
  for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
    const char *end = at + strlen(word);
    if ((at == text || !is_in_name(at[-1])) && !is_in_name(end[*end == '.'])) return true;
  }
  return false;
}

typedef struct search {
  pw_beam *beam;
  pw_beam_value wanted;
  bool is_name; /* it may be an input, or be written in a message */
} search;

static bool holds(const search *self, pw_beam_value value, int depth);

static bool is_frame(pw_beam_value value) {
  if (!pw_beam_is_tuple_of(value, FRAME_SIZE)) return false;
  pw_beam_value location = pw_beam_element(value, FRAME_LOCATION);
  return pw_beam_is_atom(pw_beam_element(value, 0)) && pw_beam_is_atom(pw_beam_element(value, 1)) &&
         (location == PW_BEAM_NIL || pw_beam_is_cons(location));
}

/* Of a stack trace, only the arguments of the call that failed are searched. */
static bool list_holds(const search *self, pw_beam_value list, int depth) {
  pw_beam_value head = pw_beam_as_cons(list)->head;
  if (is_frame(head))
    return (!self->is_name && pw_beam_element(head, 0) == self->wanted) ||
           holds(self, pw_beam_element(head, FRAME_ARGUMENTS), 2);
  uint32_t left = PW_TUNED(beam_reason_elements);
  for (const pw_beam_cons *cell = pw_beam_first_cell(list); cell && left--;
       cell = pw_beam_first_cell(cell->tail))
    if (holds(self, cell->head, depth - 1)) return true;
  return false;
}

static bool exception_holds(const search *self, pw_beam_value map, int depth) {
  static const char *const fields[] = {"message", "reason", "stack", "term", "value"};
  if (!pw_beam_map_get_atom(map, PW_BEAM_ATOM(self->beam, "__exception__"))) return false;
  for (size_t i = 0; i < PW_COUNT(fields); i++) {
    pw_beam_value field = pw_beam_map_get_atom(map, pw_beam_literal_atom(self->beam, fields[i]));
    /* A field that is nil may only be unset. */
    if (field && (self->is_name || i >= PW_COUNT(fields) - 2) && holds(self, field, depth - 1))
      return true;
  }
  return false;
}

static bool holds(const search *self, pw_beam_value value, int depth) {
  if (self->is_name) value = pw_beam_peek(value);
  if (value == self->wanted) return true;
  if (!depth || pw_beam_is_lazy(value)) return false;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_BITS: return self->is_name && text_mentions(self->beam, value, self->wanted);
  case PW_BEAM_KIND_CONS: return list_holds(self, value, depth);
  case PW_BEAM_KIND_MAP: return exception_holds(self, value, depth);
  case PW_BEAM_KIND_TUPLE:
    for (size_t i = 0;
         i < PW_MIN(pw_beam_as_tuple(value)->box.size, PW_TUNED(beam_reason_elements)); i++)
      if (holds(self, pw_beam_element(value, i), depth - 1)) return true;
    return false;
  default: return false;
  }
}

static bool failure_holds(search self, const pw_beam_result *failure) {
  return holds(&self, failure->value, PW_TUNED(beam_reason_depth)) ||
         holds(&self, failure->stack, 1);
}

/* A name of several parts is mentioned by its last atom, as {Library, Owner} is by Owner. */
static bool mentions(pw_beam *beam, const pw_beam_result *failure, pw_beam_value name) {
  if (failure_holds((search){beam, name, true}, failure)) return true;
  for (size_t i = pw_beam_is_boxed(name, PW_BEAM_KIND_TUPLE) ? pw_beam_as_tuple(name)->box.size : 0;
       i--;)
    if (pw_beam_is_atom(pw_beam_element(name, i)))
      return failure_holds((search){beam, pw_beam_element(name, i), true}, failure);
  return false;
}

/* ---- Causes ---- */

static bool is_about_nothing(pw_beam *beam, const pw_beam_result *failure) {
  const pw_beam_value blanks[] = {PW_BEAM_ATOM(beam, "nil"), PW_BEAM_ATOM(beam, "undefined"),
                                  PW_BEAM_ATOM(beam, "bad_name")};
  for (size_t i = 0; i < PW_COUNT(blanks); i++)
    if (failure_holds((search){beam, blanks[i], false}, failure)) return true;
  /* A key that the empty default lacks. */
  return pw_beam_is_boxed(failure->value, PW_BEAM_KIND_MAP) &&
         pw_beam_map_get_atom(failure->value, PW_BEAM_ATOM(beam, "term")) == PW_BEAM_NIL;
}

/* Whether the code failed on what the lookup had just given, or tested for that and raised. */
static bool follows_from(pw_beam *beam, const pw_beam_result *failure, const pw_beam_miss *miss) {
  uint64_t failed_at = pw_beam_reductions(beam);
  for (const pw_beam_crash *crash = beam->system->tree.crashes; crash; crash = crash->next)
    if (crash->result.stack == failure->stack) failed_at = crash->reductions;
  if (failed_at - miss->reductions > PW_TUNED(beam_miss_reductions)) return false;
  if (is_about_nothing(beam, failure)) return true;
  return beam->questions == miss->questions && failure->place.file == miss->place.file &&
         failure->place.line - miss->place.line < LINES_OF_A_TEST &&
         (failure->value == beam->raised || failure->value == PW_BEAM_ATOM(beam, "noproc"));
}

static bool comes_from(pw_beam *beam, const pw_beam_result *failure, const pw_beam_miss *miss) {
  /* A cast to nobody is dropped, and its answer never comes. */
  if (failure->ending == PW_BEAM_ENDING_DEADLOCK || failure->ending == PW_BEAM_ENDING_HANG)
    return miss->kind == PW_BEAM_MISS_PROCESS || miss->kind == PW_BEAM_MISS_GLOBAL;
  if (follows_from(beam, failure, miss)) return true;
  return mentions(beam, failure, miss->name) &&
         (miss->kind != PW_BEAM_MISS_SETTING ||
          mentions(beam, failure, pw_beam_element(miss->name, 0)));
}

static bool is_still_missing(pw_beam *beam, const pw_beam_miss *miss) {
  const pw_beam_names *names = &beam->system->names;
  if (miss->kind > PW_BEAM_MISS_TABLE) return true;
  pw_beam_value taken = miss->kind == PW_BEAM_MISS_TABLE ? names->tables : names->processes,
                name = pw_beam_peek(miss->name);
  for (size_t i = pw_beam_map_ground_count(taken); i < pw_beam_map_size(taken); i++)
    if (pw_beam_peek(pw_beam_map_at(taken, i).key) == name) return false;
  return !pw_beam_is_atom(name) || !pw_beam_map_get_atom(taken, name);
}

unsigned pw_beam_missing_kinds(pw_beam *beam) {
  unsigned kinds = 0;
  for (size_t i = 0; beam->system && i < beam->system->misses.count; i++) {
    const pw_beam_miss *miss = &beam->system->misses.latest[i];
    if (is_still_missing(beam, miss)) kinds |= 1U << miss->kind;
  }
  return kinds;
}

/* The latest, but for an application: wording the lack of a setting looks that up too. */
static const pw_beam_miss *find_cause(pw_beam *beam, const pw_beam_result *failure) {
  const pw_beam_miss *cause = NULL;
  for (size_t i = 0; beam->system && i < beam->system->misses.count; i++) {
    const pw_beam_miss *miss = &beam->system->misses.latest[i];
    if (is_still_missing(beam, miss) && comes_from(beam, failure, miss)) cause = miss;
    if (cause && cause->kind != PW_BEAM_MISS_APPLICATION) break;
  }
  return cause;
}

/* ---- Wording ---- */

static const char *name_text(pw_beam *beam, pw_beam_value name) {
  if (pw_beam_is_atom(name)) return pw_beam_without_elixir_prefix(pw_beam_atom_text(beam, name));
  if (!pw_beam_is_boxed(name, PW_BEAM_KIND_TUPLE)) return "...";
  const char *text = "";
  for (size_t i = 0; i < PW_MIN(pw_beam_as_tuple(name)->box.size, FRAME_SIZE); i++) {
    pw_beam_value part = pw_beam_element(name, i);
    text = pw_arena_format(beam->heap, "%s%s%s", text, i ? ", " : "",
                           pw_beam_is_atom(part) ? name_text(beam, part) : "...");
  }
  return pw_arena_format(beam->heap, "{%s}", text);
}

static const char *miss_text(pw_beam *beam, const pw_beam_miss *miss) {
  static const char *const nouns[] = {
      [PW_BEAM_MISS_PROCESS] = "process", [PW_BEAM_MISS_TABLE] = "table",
      [PW_BEAM_MISS_GLOBAL] = "process",  [PW_BEAM_MISS_TERM] = "persistent term",
      [PW_BEAM_MISS_SETTING] = "setting", [PW_BEAM_MISS_APPLICATION] = "application"};
  if (pw_beam_is_lazy(miss->name))
    return pw_arena_format(beam->heap, "a %s that the input names", nouns[miss->kind]);
  return pw_arena_format(beam->heap, "the %s %s", nouns[miss->kind], name_text(beam, miss->name));
}

const char *pw_beam_missing_cause(pw_beam *beam, const pw_beam_result *failure) {
  const pw_beam_miss *miss = find_cause(beam, failure);
  return miss ? miss_text(beam, miss) : NULL;
}

/* The options that start the user's applications, and those of the modules in the stack. */
static const char *advice_for(pw_beam *beam, pw_beam_value stack) {
  pw_beam_value modules = PW_BEAM_NIL;
  PW_BEAM_EACH (frame, stack)
    if (is_frame(frame->head))
      modules = pw_beam_new_cons(beam->heap, pw_beam_element(frame->head, 0), modules);
  return pw_beam_binary_string(beam->heap,
                               PW_BEAM_ON_HELPER(beam, "pathwise_start", "advice", modules));
}

static const char *remedy_for(pw_beam *beam, const pw_beam_miss *miss, pw_beam_value stack) {
  if (miss->kind == PW_BEAM_MISS_APPLICATION) return "is not loaded; give --code-path and --start";
  const char *advice = advice_for(beam, stack);
  if (miss->kind == PW_BEAM_MISS_SETTING)
    return pw_arena_format(beam->heap, "is not set; give --app-env, or %s", advice);
  bool is_data = miss->kind == PW_BEAM_MISS_TABLE || miss->kind == PW_BEAM_MISS_TERM;
  return pw_arena_format(beam->heap, "nothing has %s; %sgive %s", is_data ? "made" : "started",
                         pw_beam_is_lazy(miss->name) ? "pin the name with ^, and " : "", advice);
}

void pw_beam_missing_excuse(pw_beam *beam, const pw_beam_result *result) {
  const pw_beam_miss *cause =
      result->ending == PW_BEAM_ENDING_RETURNED ? NULL : find_cause(beam, result);
  if (!cause) {
    unsigned names =
        1U << PW_BEAM_MISS_PROCESS | 1U << PW_BEAM_MISS_TABLE | 1U << PW_BEAM_MISS_GLOBAL;
    if (pw_beam_missing_kinds(beam) & names) pw_beam_rely_on(beam, PW_BEAM_ASSUME_NOTHING_STARTED);
    return;
  }
  pw_beam_miss miss = *cause;
  /* If another process is about to take the name, the fault is the program's: it did not wait. */
  if (result->ending == PW_BEAM_ENDING_RAISED && miss.kind <= PW_BEAM_MISS_TABLE) {
    pw_beam_let_others_finish(beam);
    if (!is_still_missing(beam, &miss)) return;
  }
  pw_path_end(beam->path, PW_END_UNSUPPORTED, "use of %s, which %s", miss_text(beam, &miss),
              remedy_for(beam, &miss, result->stack));
  beam->path->outcome.place = result->place;
}
