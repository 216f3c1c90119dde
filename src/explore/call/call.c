#include "explore/call/call.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_NESTING = 200 };

static const char declaration_form[] = "an input is declared as TYPE NAME[DIMENSION] in LOW..HIGH";

static bool is_word(char c) { return isalnum((unsigned char)c) || c == '_' || (c & 0x80); }

static const char *skip_spaces(const char *text) {
  while (isspace((unsigned char)*text)) text++;
  return text;
}

const char *pw_call_skip_word(const char *text) {
  while (is_word(*text)) text++;
  return text;
}

static const char *trimmed(pw_call *call, const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start)) start++;
  while (start < end && isspace((unsigned char)end[-1])) end--;
  return pw_arena_copy(&call->arena, start, (size_t)(end - start));
}

/* Puts the place before the message that is already there. */
static bool blame(pw_error *error, const char *place, const char *name) {
  pw_error cause = *error;
  return pw_error_set(error, "%s '%.300s': %s", place, name, cause.message);
}

/* ---- Finding where an argument ends ---- */

static char closer(char opener) {
  static const char openers[] = "([{<", closers[] = ")]}>";
  const char *found = memchr(openers, opener, sizeof openers - 1);
  if (found) return closers[found - openers];
  return opener;
}

/* Past the quoted text whose opener is at `start`; NULL if it never closes. */
static const char *skip_quoted(const char *start, pw_error *error) {
  for (const char *at = start + 1; *at; at++) {
    if (*at == closer(*start)) return at + 1;
    if (*at == '\\' && at[1]) at++;
  }
  pw_error_set(error, "nothing closes the %c at %.40s", *start, start);
  return NULL;
}

const char *pw_call_skip_token(const char *at, pw_error *error) {
  if (*at == '"' || *at == '\'') return skip_quoted(at, error);
  if (*at == '~' && isalpha((unsigned char)at[1]) && at[2] && strchr("([{</|\"'", at[2]))
    return skip_quoted(at + 2, error);
  if ((*at == '$' || *at == '?') && at[1]) return at + (at[1] == '\\' && at[2] ? 3 : 2);
  if (!is_word(*at)) return at + 1;
  at = pw_call_skip_word(at);
  return *at == '?' ? at + 1 : at;
}

/* `<<` opens a binary, unless it follows an operand and so is a shift. */
static bool opens_binary(const char *at, char before) {
  return at[0] == '<' && at[1] == '<' && !is_word(before) && before != ')' && before != '\'';
}

/* The first comma, closing bracket or NUL that no bracket or quote encloses; NULL on bad nesting.
 */
static const char *find_end(const char *at, pw_error *error) {
  const char *open[MAX_NESTING];
  size_t depth = 0;
  char before = ',';
  while (at && *(at = skip_spaces(at)) && (depth || !strchr(",)]}", *at))) {
    if (strchr("([{", *at) || opens_binary(at, before)) {
      if (depth == MAX_NESTING) {
        pw_error_set(error, "brackets nest past the limit of %d", MAX_NESTING);
        return NULL;
      }
      open[depth++] = at;
      at += *at == '<' ? 2 : 1;
    } else if (depth && *at == closer(*open[depth - 1]) && (*at != '>' || at[1] == '>')) {
      depth--;
      at += *at == '>' ? 2 : 1;
    } else if (strchr(")]}", *at)) {
      break;
    } else {
      at = pw_call_skip_token(at, error);
    }
    if (at) before = at[-1];
  }
  if (!at || !depth) return at;
  pw_error_set(error, "nothing closes the %c at %.40s", *open[depth - 1], open[depth - 1]);
  return NULL;
}

/* ---- Declarations ---- */

static const pw_expression *parse_part(pw_call *call, const char *start, const char *end,
                                       pw_error *error) {
  return pw_expression_parse(&call->arena, trimmed(call, start, end), error);
}

/* range: 'in' expression '..' expression */
static bool parse_range(pw_call *call, pw_argument *argument, const char *at, pw_error *error) {
  const char *dots = strstr(at, "..");
  if (pw_call_skip_word(at) != at + 2 || strncmp(at, "in", 2) != 0 || !dots)
    return pw_error_set(error, "unexpected '%s'; %s", at, declaration_form);
  argument->low = parse_part(call, at + 2, dots, error);
  if (argument->low) argument->high = parse_part(call, dots + 2, strchr(dots, '\0'), error);
  return argument->high != NULL;
}

/* shape: ('[' expression ']')* range? */
static bool parse_shape(pw_call *call, pw_argument *argument, const char *at, pw_error *error) {
  for (at = skip_spaces(at); *at == '['; at = skip_spaces(at + 1)) {
    const char *start = at + 1;
    at = find_end(start, error);
    if (!at) return false;
    if (*at != ']' || skip_spaces(start) == at)
      return pw_error_set(error, "each [] needs one length, as in %s[n]", argument->name);
    if (argument->rank == PW_MAX_RANK)
      return pw_error_set(error, "the limit is %d dimensions", PW_MAX_RANK);
    argument->dimensions[argument->rank] = parse_part(call, start, at, error);
    if (!argument->dimensions[argument->rank++]) return false;
  }
  if (argument->type->kind == PW_SCALAR_STRING && argument->rank != 1 && argument->rank != 2)
    return pw_error_set(
        error, "a string needs one length, as in string %s[n]; or a count before that, for several",
        argument->name);
  if (argument->type->kind == PW_SCALAR_FILE && argument->rank != 1)
    return pw_error_set(error, "a file needs one length, as in file %s[n]", argument->name);
  return !*at || parse_range(call, argument, at, error);
}

static bool add_input(pw_call *call, pw_argument *argument, pw_error *error) {
  for (size_t k = 0; k < call->arguments.count; k++)
    if (call->arguments.items[k].type && !strcmp(call->arguments.items[k].name, argument->name))
      return pw_error_set(error, "two inputs are named %s", argument->name);
  if (call->input_count == PW_MAX_INPUTS)
    return pw_error_set(error, "the limit is %d inputs", PW_MAX_INPUTS);
  argument->input = call->input_count++;
  return true;
}

/* Whether words that are no type were meant as one, and are not `not x` or `fn x -> x end`. */
static bool resembles_declaration(const char *type, const char *rest) {
  return *type && !isdigit((unsigned char)*type) && strcmp(type, "not") != 0 &&
         strcmp(type, "bnot") != 0 && (!*rest || *rest == '[' || !strncmp(rest, "in ", 3));
}

/* declaration: word+ name shape. Leaves any other argument as it is. */
static bool parse_declaration(pw_call *call, pw_argument *argument, pw_error *error) {
  const char *text = argument->text, *name = text, *rest = text;
  for (; is_word(*rest) && strncmp(rest, "in ", 3) != 0;
       rest = skip_spaces(pw_call_skip_word(rest)))
    name = rest;
  if (pw_scalar_find(trimmed(call, text, rest))) {
    if (*rest == '*')
      return pw_error_set(error, "a pointer's input needs a length, as in int a[n] or string s[n]");
    if (*rest == '[' || name != text)
      return pw_error_set(error, "the input has no name; %s", declaration_form);
  }
  const char *type = trimmed(call, text, name);
  argument->type = pw_scalar_find(type);
  if (!argument->type) {
    if (!resembles_declaration(type, rest)) return true;
    const char *guess = pw_scalar_suggest(type);
    if (guess) return pw_error_set(error, "unknown type '%s'; did you mean '%s'?", type, guess);
    return pw_error_set(error,
                        "'%s' is not an input type: use an integer type of C or stdint.h, "
                        "bool, float, double, string or file",
                        type);
  }
  if (isdigit((unsigned char)*name)) return pw_error_set(error, "%s", declaration_form);
  argument->name = trimmed(call, name, rest);
  return parse_shape(call, argument, rest, error) && add_input(call, argument, error);
}

/* ---- The call ---- */

static bool add_argument(pw_call *call, const char *start, const char *end, pw_error *error) {
  pw_argument argument = {.text = trimmed(call, start, end)};
  if (!*argument.text) {
    pw_error_set(error, "argument %zu is empty", call->arguments.count + 1);
    return blame(error, "the call", call->text);
  }
  pw_error ignored;
  argument.value = pw_expression_parse(&call->arena, argument.text, &ignored);
  if (!argument.value && !parse_declaration(call, &argument, error))
    return blame(error, "the call's argument", argument.text);
  PW_PUSH(call->arguments, argument);
  return true;
}

/* arguments: '(' (argument (',' argument)*)? ')' ';'? */
static bool parse_arguments(pw_call *call, const char *at, pw_error *error) {
  if (*skip_spaces(at + 1) == ')') at = skip_spaces(at + 1);
  while (*at != ')') {
    const char *start = at + 1;
    at = find_end(start, error);
    if (!at) return blame(error, "the call", call->text);
    if (*at != ',' && *at != ')') {
      pw_error_set(error, "expected ')' at %.40s", *at ? at : "its end");
      return blame(error, "the call", call->text);
    }
    if (!add_argument(call, start, at, error)) return false;
  }
  at = skip_spaces(at + 1);
  if (!*at || !strcmp(at, ";") || !strcmp(at, ".")) return true;
  pw_error_set(error, "unexpected '%.40s' after the arguments", at);
  return blame(error, "the call", call->text);
}

bool pw_call_parse(const char *text, pw_call *call, pw_error *error) {
  *call = (pw_call){0};
  call->text = trimmed(call, text, strchr(text, '\0'));
  const char *at = call->text;
  while (at && *at && (is_word(*at) || strchr(".:?!@'", *at)))
    at = *at == '\'' ? skip_quoted(at, error) : at + 1;
  const char *rest = at ? skip_spaces(at) : NULL;
  if (!rest || at == call->text || (*rest && *rest != '('))
    return pw_error_set(error,
                        "the call '%.300s' is not a function's name and its arguments, "
                        "such as 'sort(int a[n], n)'",
                        call->text);
  call->function = trimmed(call, call->text, at);
  call->bare = !*rest;
  return call->bare || parse_arguments(call, rest, error);
}

void pw_call_free(pw_call *call) {
  PW_RELEASE(call->arguments);
  pw_arena_free(&call->arena);
}

/* ---- Inputs at a size ---- */

static bool describe_dimensions(const pw_argument *argument, uint64_t size, pw_input *input,
                                pw_error *error) {
  input->count = 1;
  for (unsigned d = 0; d < argument->rank; d++) {
    int64_t length;
    if (!pw_expression_evaluate(argument->dimensions[d], size, &length, error)) return false;
    if (length < 0)
      return pw_error_set(error, "its length is %" PRId64 " at n = %" PRIu64, length, size);
    if (length > PW_MAX_ELEMENTS || (uint64_t)length * input->count > PW_MAX_ELEMENTS)
      return pw_error_set(error, "at n = %" PRIu64 " it passes the limit of %d elements", size,
                          PW_MAX_ELEMENTS);
    input->dimensions[d] = (uint32_t)length;
    input->count *= (size_t)length;
  }
  return true;
}

static bool describe_range(const pw_argument *argument, uint64_t size, pw_input *input,
                           pw_error *error) {
  int64_t least, most, low, high;
  pw_input_range(input, &least, &most);
  /* One of several strings may be allowed to end early. */
  if (argument->type->kind == PW_SCALAR_STRING && !input->terminated) least = 0;
  if (!pw_expression_evaluate(argument->low, size, &low, error) ||
      !pw_expression_evaluate(argument->high, size, &high, error))
    return false;
  if (low > high && input->count)
    return pw_error_set(error, "its range %" PRId64 "..%" PRId64 " is empty at n = %" PRIu64, low,
                        high, size);
  /* With no elements there is nothing to bound, and `a[n] in 0..n-1` must work at n = 0. */
  if (low > high) return true;
  if (low < least || high > most)
    return pw_error_set(
        error, "its range %" PRId64 "..%" PRId64 " passes the limits of %s, %" PRId64 "..%" PRId64,
        low, high, argument->type->name, least, most);
  input->bounded = true;
  input->low = low;
  input->high = high;
  return true;
}

static bool describe_input(const pw_argument *argument, uint64_t size, pw_input *input,
                           pw_error *error) {
  const pw_scalar *type = argument->type;
  bool is_string = type->kind == PW_SCALAR_STRING;
  *input = (pw_input){.name = argument->name,
                      .sort = type->sort,
                      .is_signed = type->is_signed,
                      .is_text = is_string || type->kind == PW_SCALAR_FILE ||
                                 (type->kind == PW_SCALAR_CHARACTER && argument->rank),
                      .terminated = is_string && argument->rank == 1,
                      .bounded = is_string || type->kind == PW_SCALAR_BOOL,
                      .rank = argument->rank};
  if (input->bounded) {
    input->low = is_string ? 1 : 0;
    input->high = is_string ? UINT8_MAX : 1;
  }
  return describe_dimensions(argument, size, input, error) &&
         (!argument->low || describe_range(argument, size, input, error));
}

bool pw_call_describe(const pw_call *call, uint64_t size, pw_inputs *inputs, pw_error *error) {
  *inputs = (pw_inputs){.size = size, .count = call->input_count};
  for (size_t k = 0; k < call->arguments.count; k++) {
    const pw_argument *argument = &call->arguments.items[k];
    int64_t value;
    if ((argument->value && !pw_expression_evaluate(argument->value, size, &value, error)) ||
        (argument->type && !describe_input(argument, size, &inputs->items[argument->input], error)))
      return blame(error, "the call's argument", argument->text);
  }
  if (pw_inputs_elements(inputs) <= PW_MAX_ELEMENTS) return true;
  return pw_error_set(error, "at n = %" PRIu64 " the inputs have %zu elements; the limit is %d",
                      size, pw_inputs_elements(inputs), PW_MAX_ELEMENTS);
}
