#include "lang/beam/ets/match_spec.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/map.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 500, MAX_OPERANDS = 3 };

typedef enum node_kind {
  CONSTANT,
  WILDCARD,
  VARIABLE,
  OBJECT,   /* '$_' */
  BINDINGS, /* '$$' */
  TUPLE,
  LIST, /* the last part is the tail */
  MAP,  /* keys and values in turn */
  CALL
} node_kind;

/* A pattern or an expression. */
typedef struct node {
  node_kind kind;
  pw_beam_value value; /* a constant, a variable's number, or a function's name */
  struct node *parts;
  size_t count;
} node;

typedef struct clause {
  node head, guards, body; /* the last two hold their expressions as parts */
  pw_beam_value variables; /* a map whose keys are their numbers */
} clause;

struct pw_beam_match_spec {
  clause *clauses;
  size_t count;
};

/* ---- Compiling ---- */

typedef struct compiler {
  pw_beam *beam;
  clause *clause;
  bool is_pattern;
  int depth;
} compiler;

static node compile(compiler *self, pw_beam_value source);

static node compile_parts(compiler *self, node_kind kind, const pw_beam_value *sources,
                          size_t count) {
  if (++self->depth > MAX_NESTING)
    pw_beam_stop(self->beam, PW_END_UNSUPPORTED, "a match pattern more than %d deep", MAX_NESTING);
  pw_beam_charge(self->beam, count);
  node made = {kind, PW_BEAM_NO_VALUE, pw_arena_new(self->beam->heap, count + 1, sizeof(node)),
               count};
  for (size_t i = 0; i < count; i++) made.parts[i] = compile(self, sources[i]);
  self->depth--;
  return made;
}

static node compile_atom(compiler *self, pw_beam_value atom) {
  pw_beam *beam = self->beam;
  const char *text = pw_beam_atom_text(beam, atom);
  if (self->is_pattern && !strcmp(text, "_")) return (node){.kind = WILDCARD};
  if (!self->is_pattern && !strcmp(text, "$_")) return (node){.kind = OBJECT};
  if (!self->is_pattern && !strcmp(text, "$$")) return (node){.kind = BINDINGS};
  size_t digits = *text == '$' ? strspn(text + 1, "0123456789") : 0;
  if (!digits || digits > 9 || text[digits + 1] || (digits > 1 && text[1] == '0'))
    return (node){.kind = CONSTANT, .value = atom};
  pw_beam_value number = pw_beam_small(strtol(text + 1, NULL, 10));
  pw_beam_value *variables = &self->clause->variables;
  if (self->is_pattern) *variables = pw_beam_map_put(beam, *variables, number, PW_BEAM_NIL);
  if (!pw_beam_map_find(beam, *variables, number)) pw_beam_badarg(beam);
  return (node){.kind = VARIABLE, .value = number};
}

static node compile_list(compiler *self, pw_beam_value list) {
  size_t count = 0;
  for (pw_beam_value rest = list; pw_beam_is_cons(rest);
       rest = pw_beam_peek(pw_beam_as_cons(rest)->tail))
    count++;
  pw_beam_value *sources = pw_arena_new(self->beam->heap, count + 1, sizeof *sources);
  for (size_t i = 0; i < count; i++, list = pw_beam_peek(pw_beam_as_cons(list)->tail))
    sources[i] = pw_beam_as_cons(list)->head;
  sources[count] = list;
  return compile_parts(self, LIST, sources, count + 1);
}

static node compile_map(compiler *self, pw_beam_value map) {
  pw_beam_columns columns = pw_beam_map_columns(self->beam->heap, map);
  pw_beam_value *sources = pw_arena_new(self->beam->heap, 2 * columns.count + 1, sizeof *sources);
  for (size_t i = 0; i < columns.count; i++) {
    sources[2 * i] = columns.keys[i];
    sources[2 * i + 1] = columns.values[i];
  }
  node made = compile_parts(self, MAP, sources, 2 * columns.count);
  for (size_t i = 0; self->is_pattern && i < columns.count; i++) {
    node *key = &made.parts[2 * i];
    if (key->kind == WILDCARD || key->kind == VARIABLE) pw_beam_badarg(self->beam);
    *key = (node){.kind = CONSTANT, .value = columns.keys[i]};
  }
  return made;
}

static bool is_connective(const char *name) {
  return pw_beam_words_have("and or andalso orelse", name);
}

static bool is_callable(const char *name, size_t arity) {
  static const char *const functions[MAX_OPERANDS + 1] = {
      "self node",
      ("is_atom is_float is_integer is_list is_number is_pid is_port is_reference is_tuple is_map "
       "is_binary is_bitstring is_boolean is_function not abs hd tl length node round trunc float "
       "floor ceil size bit_size byte_size tuple_size map_size bnot + -"),
      ("element map_get is_map_key is_function min max xor + - div rem / band bor bxor bsl bsr > "
       ">= "
       "< =< =:= == =/= /="),
      "is_record binary_part"};
  if (is_connective(name)) return arity > 0;
  /* In a list of words, the asterisk is a wildcard. */
  if (!strcmp(name, "*")) return arity == 2;
  return arity <= MAX_OPERANDS && pw_beam_words_have(functions[arity], name);
}

/* In an expression, a tuple is {{Elements...}}, {const, Term} or {Function, Arguments...}. */
static node compile_form(compiler *self, const pw_beam_tuple *form) {
  pw_beam *beam = self->beam;
  if (!form->box.size) pw_beam_badarg(beam);
  if (form->box.size == 1 && pw_beam_is(beam, form->elements[0], PW_BEAM_KINDS(TUPLE))) {
    const pw_beam_tuple *inner = pw_beam_as_tuple(pw_beam_force(beam, form->elements[0]));
    return compile_parts(self, TUPLE, inner->elements, inner->box.size);
  }
  pw_beam_value name = pw_beam_argument_atom(beam, form->elements[0]);
  if (name == PW_BEAM_ATOM(beam, "const") && form->box.size == 2)
    return (node){.kind = CONSTANT, .value = form->elements[1]};
  if (!is_callable(pw_beam_atom_text(beam, name), form->box.size - 1)) pw_beam_badarg(beam);
  node call = compile_parts(self, CALL, form->elements + 1, form->box.size - 1);
  call.value = name;
  return call;
}

static node compile_compound(compiler *self, pw_beam_value source) {
  if (pw_beam_is_cons(source)) return compile_list(self, source);
  if (pw_beam_is_boxed(source, PW_BEAM_KIND_MAP)) return compile_map(self, source);
  const pw_beam_tuple *tuple = pw_beam_as_tuple(source);
  return self->is_pattern ? compile_parts(self, TUPLE, tuple->elements, tuple->box.size)
                          : compile_form(self, tuple);
}

static node compile(compiler *self, pw_beam_value source) {
  source = pw_beam_peek(source);
  node constant = {.kind = CONSTANT, .value = source};
  if (pw_beam_is_atom(source)) return compile_atom(self, source);
  if (pw_beam_is_lazy(source) ||
      !pw_beam_is(self->beam, source,
                  PW_BEAM_KINDS(CONS) | PW_BEAM_KINDS(TUPLE) | PW_BEAM_KINDS(MAP)))
    return constant;
  node made = compile_compound(self, source);
  if (!self->is_pattern || made.kind == MAP) return made;
  for (size_t i = 0; i < made.count; i++)
    if (made.parts[i].kind != CONSTANT) return made;
  return constant;
}

static node compile_sequence(compiler *self, pw_beam_value list) {
  size_t count;
  const pw_beam_value *sources = pw_beam_list_elements(self->beam, list, &count);
  return compile_parts(self, LIST, sources, count);
}

pw_beam_match_spec *pw_beam_match_spec_compile(pw_beam *beam, pw_beam_value clauses) {
  pw_beam_match_spec *spec = pw_arena_new(beam->heap, 1, sizeof *spec);
  const pw_beam_value *sources = pw_beam_list_elements(beam, clauses, &spec->count);
  spec->clauses = pw_arena_new(beam->heap, spec->count + 1, sizeof *spec->clauses);
  for (size_t i = 0; i < spec->count; i++) {
    const pw_beam_value *parts = pw_beam_argument_tuple(beam, sources[i], 3);
    if (!parts) pw_beam_badarg(beam);
    clause *made = &spec->clauses[i];
    compiler self = {beam, made, true, 0};
    made->variables = pw_beam_empty_map();
    made->head = compile(&self, parts[0]);
    self.is_pattern = false;
    made->guards = compile_sequence(&self, parts[1]);
    made->body = compile_sequence(&self, parts[2]);
    if (!made->body.count) pw_beam_badarg(beam);
  }
  return spec;
}

pw_beam_value pw_beam_match_spec_key(pw_beam *beam, const pw_beam_match_spec *spec,
                                     uint32_t index) {
  const node *head = &spec->clauses[0].head;
  if (spec->count != 1) return PW_BEAM_NO_VALUE;
  if (head->kind == TUPLE && index < head->count && head->parts[index].kind == CONSTANT)
    return head->parts[index].value;
  if (head->kind != CONSTANT || !pw_beam_is(beam, head->value, PW_BEAM_KINDS(TUPLE)))
    return PW_BEAM_NO_VALUE;
  const pw_beam_tuple *tuple = pw_beam_as_tuple(pw_beam_force(beam, head->value));
  return index < tuple->box.size ? tuple->elements[index] : PW_BEAM_NO_VALUE;
}

/* ---- Running. Compiling has bounded the depth of these recursions. ---- */

typedef struct attempt {
  pw_beam *beam;
  pw_beam_value object;
  pw_beam_value bindings; /* a map from variables' numbers */
  bool is_guard, has_failed;
} attempt;

static bool fits(attempt *self, const node *pattern, pw_beam_value value);

static bool fits_variable(attempt *self, pw_beam_value number, pw_beam_value value) {
  pw_beam_value bound = pw_beam_map_find(self->beam, self->bindings, number);
  if (bound) return pw_beam_compare_exact(self->beam, bound, value);
  self->bindings = pw_beam_map_put(self->beam, self->bindings, number, value);
  return true;
}

static bool fits_tuple(attempt *self, const node *pattern, pw_beam_value value) {
  const pw_beam_value *elements =
      pw_beam_argument_tuple(self->beam, value, (uint32_t)pattern->count);
  for (size_t i = 0; elements && i < pattern->count; i++)
    if (!fits(self, &pattern->parts[i], elements[i])) return false;
  return elements;
}

static bool fits_list(attempt *self, const node *pattern, pw_beam_value rest) {
  pw_beam_value head;
  for (size_t i = 0; i + 1 < pattern->count; i++)
    if (!pw_beam_list_next(self->beam, &rest, &head) || !fits(self, &pattern->parts[i], head))
      return false;
  return fits(self, &pattern->parts[pattern->count - 1], rest);
}

static bool fits_map(attempt *self, const node *pattern, pw_beam_value map) {
  if (!pw_beam_is(self->beam, map, PW_BEAM_KINDS(MAP))) return false;
  for (size_t i = 0; i < pattern->count; i += 2) {
    pw_beam_value value = pw_beam_map_find(self->beam, map, pattern->parts[i].value);
    if (!value || !fits(self, &pattern->parts[i + 1], value)) return false;
  }
  return true;
}

static bool fits(attempt *self, const node *pattern, pw_beam_value value) {
  switch (pattern->kind) {
  case CONSTANT: return pw_beam_compare_exact(self->beam, pattern->value, value);
  case VARIABLE: return fits_variable(self, pattern->value, value);
  case TUPLE: return fits_tuple(self, pattern, value);
  case LIST: return fits_list(self, pattern, value);
  case MAP: return fits_map(self, pattern, value);
  default: return true;
  }
}

static pw_beam_value evaluate(attempt *self, const node *expression);

/* A call that raises fails a guard, and in a body gives 'EXIT'. */
static pw_beam_value failed_call(attempt *self) {
  self->has_failed |= self->is_guard;
  return PW_BEAM_ATOM(self->beam, "EXIT");
}

static pw_beam_value connect(attempt *self, const node *call, const char *name) {
  bool decisive = *name == 'o', is_lazy = strlen(name) > strlen("and"), is_decided = false;
  for (size_t i = 0; i < call->count && !(is_decided && is_lazy); i++) {
    pw_beam_value operand = evaluate(self, &call->parts[i]);
    if (pw_beam_compare_exact(self->beam, operand, pw_beam_boolean(decisive)))
      is_decided = true;
    else if (!pw_beam_compare_exact(self->beam, operand, pw_beam_boolean(!decisive)))
      return failed_call(self);
  }
  return pw_beam_boolean(is_decided == decisive);
}

static pw_beam_value *evaluate_parts(attempt *self, const node *expression) {
  pw_beam_value *values =
      pw_beam_allocate(self->beam->heap, (expression->count + 1) * sizeof *values);
  for (size_t i = 0; i < expression->count; i++) values[i] = evaluate(self, &expression->parts[i]);
  return values;
}

static pw_beam_value evaluate_call(attempt *self, const node *call) {
  pw_beam *beam = self->beam;
  const char *name = pw_beam_atom_text(beam, call->value);
  if (is_connective(name)) return connect(self, call, name);
  pw_beam_mfa function = {PW_BEAM_ATOM(beam, "erlang"), call->value, (uint32_t)call->count};
  pw_beam_result result = pw_beam_try(beam, pw_beam_fun_new_external(beam->heap, function),
                                      evaluate_parts(self, call), call->count);
  return result.ending == PW_BEAM_ENDING_RETURNED ? result.value : failed_call(self);
}

static pw_beam_value evaluate_compound(attempt *self, const node *expression) {
  pw_beam *beam = self->beam;
  const pw_beam_value *values = evaluate_parts(self, expression);
  size_t count = expression->count;
  if (expression->kind == TUPLE) return pw_beam_new_tuple(beam->heap, values, count);
  if (expression->kind == LIST)
    return pw_beam_new_list(beam->heap, values, count - 1, values[count - 1]);
  pw_beam_value map = pw_beam_empty_map();
  for (size_t i = 0; i < count; i += 2) map = pw_beam_map_put(beam, map, values[i], values[i + 1]);
  return map;
}

static pw_beam_value evaluate(attempt *self, const node *expression) {
  switch (expression->kind) {
  case CONSTANT: return expression->value;
  case VARIABLE: return pw_beam_map_find(self->beam, self->bindings, expression->value);
  case OBJECT: return self->object;
  case BINDINGS: {
    pw_beam_columns bound = pw_beam_map_columns(self->beam->heap, self->bindings);
    return pw_beam_new_list(self->beam->heap, bound.values, bound.count, PW_BEAM_NIL);
  }
  case CALL: return evaluate_call(self, expression);
  default: return evaluate_compound(self, expression);
  }
}

static bool passes(attempt *self, const node *guards) {
  for (size_t i = 0; i < guards->count; i++) {
    pw_beam_value value = evaluate(self, &guards->parts[i]);
    if (self->has_failed || !pw_beam_compare_exact(self->beam, value, PW_BEAM_TRUE)) return false;
  }
  return true;
}

pw_beam_value pw_beam_match_spec_run(pw_beam *beam, pw_beam_match_spec *spec,
                                     pw_beam_value object) {
  pw_beam_charge(beam, spec->count);
  for (const clause *tried = spec->clauses; tried < spec->clauses + spec->count; tried++) {
    attempt self = {beam, object, pw_beam_empty_map(), true, false};
    if (!fits(&self, &tried->head, object) || !passes(&self, &tried->guards)) continue;
    self.is_guard = false;
    return evaluate(&self, &tried->body.parts[tried->body.count - 1]);
  }
  return PW_BEAM_NO_VALUE;
}
