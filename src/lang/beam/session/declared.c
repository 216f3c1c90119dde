#include "lang/beam/session/declared.h"

#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/value/bits.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

#define PLACEHOLDER "$pathwise_argument"

static bool depends_on_size(const pw_argument *argument) {
  for (size_t i = 0; argument->value && i < argument->value->count; i++)
    if (argument->value->steps[i].op == PW_EXPRESSION_SIZE) return true;
  return argument->type != NULL;
}

static const char *with_placeholders(pw_call *call) {
  bool is_elixir = *call->function == ':' || isupper((unsigned char)*call->function);
  pw_text text = {0};
  pw_text_format(&text, "%s(", call->function);
  for (size_t i = 0; i < call->arguments.count; i++) {
    pw_text_add(&text, i ? ", " : "");
    if (depends_on_size(&call->arguments.items[i]))
      pw_text_format(&text, "{%s, %zu}", is_elixir ? ":\"" PLACEHOLDER "\"" : "'" PLACEHOLDER "'",
                     i);
    else
      pw_text_add(&text, call->arguments.items[i].text);
  }
  const char *whole = pw_arena_format(&call->arena, "%s)", text.bytes);
  pw_text_free(&text);
  return whole;
}

bool pw_beam_declared_read(const char **text, bool must_declare, pw_call *call, pw_error *error) {
  bool parses = pw_call_parse(*text, call, error), is_sized = false;
  for (size_t i = 0; parses && i < call->arguments.count; i++)
    is_sized |= depends_on_size(&call->arguments.items[i]);
  for (size_t i = 0; parses && i < call->arguments.count; i++) {
    const pw_argument *argument = &call->arguments.items[i];
    if (argument->type && argument->type->kind == PW_SCALAR_FILE)
      return pw_error_set(error, "'%s': a file is an input only for C", argument->text);
  }
  /* In a seed, a lone n is an Erlang atom. */
  if (is_sized && (must_declare || call->input_count)) {
    *text = with_placeholders(call);
    return true;
  }
  pw_call_free(call);
  *call = (pw_call){0};
  return parses || !must_declare;
}

const pw_argument *pw_beam_declared_argument(const pw_beam_session *session, pw_beam_value seed) {
  if (!session->declared.text || !pw_beam_is_boxed(seed, PW_BEAM_KIND_TUPLE) ||
      pw_beam_as_tuple(seed)->box.size != 2 ||
      !pw_beam_is_atom_named(session->atoms, pw_beam_element(seed, 0), PLACEHOLDER))
    return NULL;
  uint64_t index = (uint64_t)pw_beam_small_number(pw_beam_element(seed, 1));
  return index < session->declared.arguments.count ? &session->declared.arguments.items[index]
                                                   : NULL;
}

bool pw_beam_declared_describe(const pw_call *call, uint64_t size, pw_inputs *inputs,
                               pw_error *error) {
  if (!pw_call_describe(call, size, inputs, error)) return false;
  for (size_t i = 0; i < call->arguments.count; i++) {
    const pw_argument *argument = &call->arguments.items[i];
    if (!argument->type) continue;
    pw_input *input = &inputs->items[argument->input];
    if (pw_input_is_float(input)) input->sort = PW_SORT_DOUBLE;
    if (argument->type->kind != PW_SCALAR_STRING && input->sort != PW_SORT_DOUBLE) {
      pw_input_range(input, &input->low, &input->high);
      input->sort = PW_SORT_INTEGER;
      input->bounded = input->is_signed = true;
    }
    input->terminated = false;
  }
  return true;
}

/* ---- Building ---- */

typedef struct builder {
  pw_beam *beam;
  pw_arena *heap;
  const pw_argument *argument;
  const pw_input *input;
} builder;

static pw_term variable(const builder *self, size_t index) {
  return pw_term_variable(self->beam->terms, self->input->sort, (uint32_t)self->argument->input,
                          (uint32_t)index);
}

static pw_beam_value concrete(const builder *self, size_t index) {
  if (self->input->sort == PW_SORT_DOUBLE) {
    double number = pw_input_real(self->input, index);
    return pw_beam_new_float(self->heap, isfinite(number) ? number : 0);
  }
  int64_t number = pw_input_integer(self->input, index);
  return self->argument->type->kind == PW_SCALAR_BOOL ? pw_beam_boolean(number)
                                                      : pw_beam_new_integer(self->heap, number);
}

static pw_beam_value symbolic(const builder *self, size_t index) {
  pw_terms *terms = self->beam->terms;
  pw_term term = variable(self, index);
  if (self->argument->type->kind == PW_SCALAR_BOOL) {
    pw_term zero = pw_term_constant(terms, PW_SORT_INTEGER, 0);
    return pw_beam_boolean(
        !pw_beam_branch(self->beam, pw_term_binary(terms, PW_OP_EQUAL, term, zero)));
  }
  if (self->input->sort == PW_SORT_DOUBLE && !self->input->bounded) {
    pw_term largest = pw_beam_number_term(self->beam, pw_beam_new_float(self->heap, DBL_MAX));
    pw_beam_assume(self->beam,
                   pw_term_binary(terms, PW_OP_FLOAT_AT_MOST,
                                  pw_term_unary(terms, PW_OP_FLOAT_ABS, term), largest));
  }
  return pw_beam_number_from_term(self->beam, term);
}

static pw_beam_value string(const builder *self, size_t first, size_t length) {
  uint8_t *bytes = pw_arena_new(self->heap, length, 1);
  for (size_t i = 0; self->input->values && i < length; i++)
    bytes[i] = (uint8_t)self->input->values[first + i];
  pw_beam_value binary = pw_beam_new_bits(self->heap, bytes, 8 * length);
  if (self->input->values || !length) return binary;
  pw_beam_store *store = pw_beam_as_bits(binary)->store;
  store->terms = pw_arena_new(self->heap, (store->capacity + 7) / 8, sizeof *store->terms);
  for (size_t i = 0; i < length; i++) store->terms[i] = variable(self, first + i);
  return binary;
}

/* The part of the input that is `row` among those with `level` indexes. Recurs once a dimension. */
static pw_beam_value part(const builder *self, unsigned level, size_t row) {
  if (level == self->input->rank)
    return self->input->values ? concrete(self, row) : symbolic(self, row);
  size_t length = self->input->dimensions[level];
  if (self->argument->type->kind == PW_SCALAR_STRING && level + 1 == self->input->rank)
    return string(self, row * length, length);
  pw_beam_value list = PW_BEAM_NIL, *end = &list;
  for (size_t i = 0; i < length; i++) {
    *end = pw_beam_new_cons(self->heap, part(self, level + 1, row * length + i), PW_BEAM_NIL);
    end = &pw_beam_as_cons(*end)->tail;
  }
  return list;
}

void pw_beam_declared_fill(const pw_beam_session *session, const pw_inputs *inputs, pw_beam *beam,
                           pw_arena *heap, pw_beam_value *arguments) {
  const pw_beam_session_entry *entry = &session->entries.items[0];
  for (size_t i = 0; session->declared.text && i < entry->function.arity; i++) {
    const pw_argument *argument = pw_beam_declared_argument(session, entry->seeds[i]);
    int64_t number = 0;
    pw_error ignored; /* describing the inputs has evaluated it already */
    if (!argument) continue;
    if (argument->value) pw_expression_evaluate(argument->value, inputs->size, &number, &ignored);
    builder self = {beam, heap, argument, &inputs->items[argument->input]};
    arguments[i] = argument->type ? part(&self, 0, 0) : pw_beam_new_integer(heap, number);
  }
}
