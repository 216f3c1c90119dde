#include "lang/beam/session/standing.h"

#include "lang/beam/code/module.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/session/reason.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

enum { MODULE, NAME, ARGUMENTS, LOCATION };
enum { DEEPEST_REASON = 8, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

/* One of those four parts of the innermost frame, or PW_BEAM_NO_VALUE. */
static pw_beam_value top_frame(pw_beam_value stack, size_t part) {
  const pw_beam_cons *top = pw_beam_first_cell(stack);
  return top && pw_beam_is_tuple_of(top->head, 4) ? pw_beam_peek(pw_beam_element(top->head, part))
                                                  : PW_BEAM_NO_VALUE;
}

static bool is_among(pw_beam *beam, pw_beam_value atom, const char *words) {
  return pw_beam_is_atom(atom) && pw_beam_words_have(words, pw_beam_atom_text(beam, atom));
}

static pw_beam_value first_element(pw_beam_value value) {
  bool has_one = pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE) && pw_beam_as_tuple(value)->box.size;
  return has_one ? pw_beam_element(value, 0) : PW_BEAM_NO_VALUE;
}

/* Compilers report some crashes by calling erlang:error/1 from the user's code. */
static bool is_compilers(pw_beam *beam, pw_beam_value reason) {
  return is_among(beam, reason, "function_clause cond_clause if_clause badarith") ||
         is_among(beam, first_element(reason),
                  "badarg badbool badkey badmap badmatch badrecord badstruct badfun bad_filter "
                  "bad_generator bad_generators case_clause else_clause try_clause with_clause");
}

/* A process that dies of another's failure has a reason such as {{Cause, Stack}, Call}. */
bool pw_beam_standing_is_intended(pw_beam *beam, const pw_beam_result *result) {
  if (result->ending != PW_BEAM_ENDING_RAISED && result->ending != PW_BEAM_ENDING_KILLED)
    return false;
  pw_beam_value reason = result->value;
  for (int depth = 0; reason && reason != beam->raised && depth < DEEPEST_REASON; depth++)
    reason = result->class == PW_BEAM_ATOM(beam, "exit") ? first_element(reason) : PW_BEAM_NO_VALUE;
  return reason && reason == beam->raised &&
         (result->class == PW_BEAM_ATOM(beam, "throw") || !is_compilers(beam, reason));
}

static bool involves_text(pw_beam *beam, pw_beam_value stack) {
  return beam->reads_text || is_among(beam, top_frame(stack, MODULE), "re io unicode");
}

bool pw_beam_standing_involves_text(pw_beam *beam, const pw_beam_result *result) {
  return involves_text(beam, result->stack);
}

typedef struct inquiry {
  pw_beam *beam;
  const pw_beam_failure *failure;
} inquiry;

static bool has_part(pw_beam *beam, const pw_beam_failure *failure, pw_beam_part_test *test) {
  return pw_beam_entry_has_part(failure->entry->inputs, pw_beam_lazy_state_of(beam)->clause,
                                failure->arguments, test, &(inquiry){beam, failure});
}

static bool is_made_up_module(pw_beam_part part, const void *context) {
  const pw_beam_failure *failure = ((const inquiry *)context)->failure;
  return part.value == top_frame(failure->stack, MODULE) && part.shape && !part.shape->atom &&
         !pw_beam_entry_seed_has(failure->entry->inputs, part.value);
}

bool pw_beam_standing_lacks_module(pw_beam *beam, const pw_beam_failure *failure) {
  return pw_beam_is_atom(top_frame(failure->stack, MODULE)) &&
         has_part(beam, failure, is_made_up_module);
}

/* ---- Caveats ---- */

static bool is_made_up_opaque(pw_beam_part part, const void *context) {
  const pw_beam_entry_inputs *inputs = ((const inquiry *)context)->failure->entry->inputs;
  return part.shape && part.shape->is_opaque && !pw_beam_entry_seed_has(inputs, part.value) &&
         !pw_beam_entry_example_has(inputs, part.value);
}

static bool is_invalid_text(pw_beam_part part, const void *context) {
  (void)context;
  if (pw_beam_is_small(part.value))
    return pw_beam_small_number(part.value) >= FIRST_SURROGATE &&
           pw_beam_small_number(part.value) <= LAST_SURROGATE;
  return pw_beam_is_boxed(part.value, PW_BEAM_KIND_BITS) &&
         pw_beam_as_bits(part.value)->size % 8 == 0 &&
         !pw_beam_bits_are_utf8(*pw_beam_as_bits(part.value));
}

static bool list_has(pw_beam_value list, pw_beam_value value) {
  PW_BEAM_EACH (cell, list)
    if (pw_beam_same_ground(cell->head, value)) return true;
  return false;
}

/* A built-in has no place, and says too little of why it failed. */
static bool is_in_library(pw_beam *beam, const pw_beam_failure *failure) {
  pw_beam_value name = top_frame(failure->stack, MODULE);
  const pw_beam_module *module =
      pw_beam_is_atom(name) ? pw_beam_program_module(pw_beam_program_of(beam), name, &(pw_error){0})
                            : NULL;
  const pw_beam_cons *location = pw_beam_first_cell(top_frame(failure->stack, LOCATION));
  return module && !module->is_users && location &&
         first_element(location->head) == PW_BEAM_ATOM(beam, "file");
}

/* Whether the part is a term() that the failure complains of: one that the reason holds, or that
 * the failing function was given. A number is of the right type for arithmetic. A library that
 * raises names its value only in words, so there any term() counts that the path has shaped. */
static bool is_unexpected_term(pw_beam_part part, const void *context) {
  const inquiry *self = context;
  pw_beam_value reason = self->failure->reason, named = PW_BEAM_NO_VALUE;
  if (!part.type->is_any || (reason == PW_BEAM_ATOM(self->beam, "badarith") &&
                             pw_beam_kind_of(part.value) <= PW_BEAM_KIND_FLOAT))
    return false;
  if (pw_beam_is_boxed(reason, PW_BEAM_KIND_MAP) && part.value != pw_beam_small(0) &&
      is_in_library(self->beam, self->failure))
    return true;
  if (pw_beam_is_boxed(reason, PW_BEAM_KIND_MAP))
    named = pw_beam_map_get_atom(reason, PW_BEAM_ATOM(self->beam, "value"));
  else if (first_element(reason))
    named = pw_beam_element(reason, pw_beam_as_tuple(reason)->box.size - 1);
  return (named && pw_beam_same_ground(named, part.value)) ||
         list_has(top_frame(self->failure->stack, ARGUMENTS), part.value);
}

static bool has_no_clause(pw_beam *beam, const pw_beam_failure *failure) {
  return failure->reason == PW_BEAM_ATOM(beam, "function_clause");
}

/* The call may have gained default arguments on its way. */
static bool is_refused_at_once(pw_beam *beam, const pw_beam_failure *failure) {
  pw_beam_mfa called = failure->entry->function;
  bool is_same = has_no_clause(beam, failure) &&
                 top_frame(failure->stack, MODULE) == called.module &&
                 top_frame(failure->stack, NAME) == called.name;
  for (uint32_t i = 0; is_same && i < called.arity; i++)
    is_same = list_has(top_frame(failure->stack, ARGUMENTS), failure->arguments[i]);
  return is_same;
}

/* The VM's own errors have few names, so one from further in is probably not the one meant. */
static bool is_documented(pw_beam *beam, const pw_beam_failure *failure) {
  pw_beam_value kind = pw_beam_reason_kind(beam, failure->reason), stack = failure->stack;
  if (!kind || !list_has(failure->entry->documented, kind)) return false;
  if (pw_beam_is_boxed(failure->reason, PW_BEAM_KIND_MAP)) return true;
  pw_beam_mfa called = failure->entry->function;
  if (pw_beam_is_cons(stack) && top_frame(stack, MODULE) != called.module)
    stack = pw_beam_as_cons(stack)->tail;
  return top_frame(stack, MODULE) == called.module && top_frame(stack, NAME) == called.name;
}

static pw_caveat caveat_of(pw_beam *beam, const pw_beam_failure *failure) {
  if (is_documented(beam, failure)) return PW_CAVEAT_DOCUMENTED;
  if (has_part(beam, failure, is_made_up_opaque)) return PW_CAVEAT_OPAQUE_VALUE;
  if (is_refused_at_once(beam, failure)) return PW_CAVEAT_NO_CLAUSE;
  if (involves_text(beam, failure->stack) && has_part(beam, failure, is_invalid_text))
    return PW_CAVEAT_INVALID_TEXT;
  return has_part(beam, failure, is_unexpected_term) ? PW_CAVEAT_OPEN_TYPE : PW_CAVEAT_NONE;
}

/* ---- Causes ---- */

static bool is_parsing(pw_beam *beam, const pw_beam_failure *failure) {
  const pw_beam_cons *first = pw_beam_first_cell(top_frame(failure->stack, ARGUMENTS));
  return has_no_clause(beam, failure) && first && pw_beam_is_boxed(first->head, PW_BEAM_KIND_BITS);
}

static const char *cause_of(pw_beam *beam, const pw_beam_failure *failure, pw_witness *witness) {
  pw_arena *arena = &witness->arena;
  pw_caveat caveat = witness->caveat;
  if (witness->raised_on_purpose) return pw_arena_format(arena, "raising %s", witness->reason);
  if (caveat == PW_CAVEAT_DOCUMENTED)
    return pw_arena_format(arena, "documented %s", witness->reason);
  if (caveat == PW_CAVEAT_OPAQUE_VALUE) return "a made-up value of an opaque type";
  if (caveat == PW_CAVEAT_INVALID_TEXT) return "invalid text";
  if (caveat == PW_CAVEAT_NO_CLAUSE)
    return pw_beam_entry_has_spec(failure->entry->inputs) ? NULL : "no clause takes the arguments";
  if (witness->stack.count && is_in_library(beam, failure))
    return pw_arena_format(arena, "%s in %s", caveat ? witness->reason : witness->finding.message,
                           witness->stack.items[0].function);
  const char *called = pw_beam_atom_text(beam, failure->entry->function.name);
  if (caveat == PW_CAVEAT_OPEN_TYPE)
    return pw_arena_format(arena, "an unexpected term at line %u", witness->finding.place.line);
  if (is_parsing(beam, failure))
    return pw_arena_format(arena, "%s has no clause for some binaries", called);
  for (size_t i = 0; i < witness->stack.count; i++) {
    const pw_stack_frame *frame = &witness->stack.items[i];
    if (frame->place.file && frame->place.line == witness->finding.place.line)
      return pw_arena_format(arena, "%s in %s", witness->finding.message, frame->function);
  }
  return NULL;
}

void pw_beam_standing_explain(pw_beam *beam, const pw_beam_failure *failure, pw_witness *witness) {
  if (!witness->raised_on_purpose) witness->caveat = caveat_of(beam, failure);
  if (failure->entry->is_of_module) witness->cause = cause_of(beam, failure, witness);
}
