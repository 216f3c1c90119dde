#include "explore/call/expression.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
  const char *text, *next;
  pw_expression_step steps[PW_MAX_EXPRESSION_STEPS];
  size_t count, depth;
  pw_error *error;
} parser;

static const struct {
  const char *sign;
  int level;
  pw_expression_op op;
} operators[] = {
    {"<<", 0, PW_EXPRESSION_SHIFT_LEFT}, {">>", 0, PW_EXPRESSION_SHIFT_RIGHT},
    {"+", 1, PW_EXPRESSION_ADD},         {"-", 1, PW_EXPRESSION_SUBTRACT},
    {"*", 2, PW_EXPRESSION_MULTIPLY},    {"/", 2, PW_EXPRESSION_DIVIDE},
    {"%", 2, PW_EXPRESSION_REMAINDER},
};

static int escaped_number(const char **text, int base, int most_digits) {
  static const char digits[] = "0123456789abcdef";
  int value = 0, count = 0;
  for (; count < most_digits && value <= UINT8_MAX; count++, ++*text) {
    const char *digit = memchr(digits, tolower((unsigned char)**text), (size_t)base);
    if (!digit) break;
    value = value * base + (int)(digit - digits);
  }
  return count && value <= UINT8_MAX ? value : -1;
}

int pw_expression_character(const char **text) {
  static const char letters[] = "abefnrtv\\'\"?", meanings[] = "\a\b\033\f\n\r\t\v\\'\"?";
  if (!**text) return -1;
  unsigned char first = (unsigned char)*(*text)++;
  if (first != '\\') return first;
  const char *letter = memchr(letters, **text, sizeof letters - 1);
  if (!letter && **text != 'x') return escaped_number(text, 8, 3);
  ++*text;
  return letter ? meanings[letter - letters] : escaped_number(text, 16, 8);
}

static bool accept(parser *p, const char *sign) {
  while (isspace((unsigned char)*p->next)) p->next++;
  if (strncmp(p->next, sign, strlen(sign)) != 0) return false;
  p->next += strlen(sign);
  return true;
}

static bool expected(parser *p, const char *what) {
  if (!*p->next) return pw_error_set(p->error, "expected %s at the end of '%s'", what, p->text);
  if (p->next == p->text) return pw_error_set(p->error, "expected %s, not '%s'", what, p->text);
  return pw_error_set(p->error, "expected %s at '%s' in '%s'", what, p->next, p->text);
}

static bool expected_operand(parser *p) {
  expected(p, "n or an integer");
  int size = 0;
  while (isalnum((unsigned char)p->next[size]) || p->next[size] == '_') size++;
  pw_error cause = *p->error;
  return size && pw_error_set(p->error, "%s; to make it a size, add --size %.*s=NUMBER",
                              cause.message, size, p->next);
}

static bool too_long(parser *p) {
  return pw_error_set(p->error, "'%.40s...' passes the limit of %d terms in an expression", p->text,
                      PW_MAX_EXPRESSION_STEPS);
}

static bool emit(parser *p, pw_expression_op op, int64_t number) {
  if (p->count == PW_MAX_EXPRESSION_STEPS) return too_long(p);
  p->steps[p->count++] = (pw_expression_step){op, number};
  return true;
}

static bool parse_number(parser *p) {
  char *end;
  errno = 0;
  long long number = strtoll(p->next, &end, 0);
  if (errno) return expected(p, "a number below 2^63");
  p->next = end + strspn(end, "uUlL");
  return emit(p, PW_EXPRESSION_NUMBER, number);
}

static bool parse_character(parser *p) {
  int character = pw_expression_character(&p->next);
  if (character < 0 || *p->next != '\'') return expected(p, "one character between single quotes");
  p->next++;
  return emit(p, PW_EXPRESSION_NUMBER, character);
}

static bool parse_binary(parser *p, int level);

/* operand: '-' operand | '+' operand | '(' binary ')' | character | number | 'n' */
static bool parse_operand(parser *p) {
  if (++p->depth > PW_MAX_EXPRESSION_STEPS) return too_long(p);
  if (accept(p, "-"))
    return emit(p, PW_EXPRESSION_NUMBER, 0) && parse_operand(p) &&
           emit(p, PW_EXPRESSION_SUBTRACT, 0);
  if (accept(p, "+")) return parse_operand(p);
  if (accept(p, "(")) return parse_binary(p, 0) && (accept(p, ")") || expected(p, "')'"));
  if (accept(p, "'")) return parse_character(p);
  if (isdigit((unsigned char)*p->next)) return parse_number(p);
  if (*p->next != 'n' || isalnum((unsigned char)p->next[1]) || p->next[1] == '_')
    return expected_operand(p);
  p->next++;
  return emit(p, PW_EXPRESSION_SIZE, 0);
}

/* binary: operand (operator operand)*, of operators that bind at least as tightly as `level` */
static bool parse_binary(parser *p, int level) {
  if (!parse_operand(p)) return false;
  for (;;) {
    size_t k = 0;
    while (k < PW_COUNT(operators) && (operators[k].level < level || !accept(p, operators[k].sign)))
      k++;
    if (k == PW_COUNT(operators)) return true;
    if (!parse_binary(p, operators[k].level + 1) || !emit(p, operators[k].op, 0)) return false;
  }
}

const pw_expression *pw_expression_parse(pw_arena *arena, const char *text, pw_error *error) {
  parser p = {.text = text, .next = text, .error = error};
  if (!parse_binary(&p, 0) || (*p.next && !expected(&p, "one of + - * / % << >>"))) return NULL;
  size_t size = p.count * sizeof *p.steps;
  pw_expression *expression = pw_arena_new(arena, 1, sizeof *expression + size);
  expression->text = text;
  expression->count = p.count;
  memcpy(expression->steps, p.steps, size);
  return expression;
}

/* What went wrong, or NULL. */
static const char *apply(pw_expression_op op, int64_t *left, int64_t right) {
  static const char overflow[] = "passes the limit of 64-bit integers";
  switch (op) {
  case PW_EXPRESSION_ADD: return __builtin_add_overflow(*left, right, left) ? overflow : NULL;
  case PW_EXPRESSION_SUBTRACT: return __builtin_sub_overflow(*left, right, left) ? overflow : NULL;
  case PW_EXPRESSION_MULTIPLY: return __builtin_mul_overflow(*left, right, left) ? overflow : NULL;
  case PW_EXPRESSION_DIVIDE:
  case PW_EXPRESSION_REMAINDER:
    if (right == 0) return "divides by zero";
    if (right == -1 && *left == INT64_MIN) return overflow;
    *left = op == PW_EXPRESSION_DIVIDE ? *left / right : *left % right;
    return NULL;
  default:
    if (right < 0) return "shifts by a negative count";
    if (right > 63) return overflow;
    if (op == PW_EXPRESSION_SHIFT_LEFT)
      return __builtin_mul_overflow(*left, UINT64_C(1) << right, left) ? overflow : NULL;
    *left >>= right;
    return NULL;
  }
}

bool pw_expression_evaluate(const pw_expression *expression, uint64_t size, int64_t *value,
                            pw_error *error) {
  if (size > INT64_MAX) return pw_error_set(error, "the size passes the limit of 2^63 - 1");
  int64_t stack[PW_MAX_EXPRESSION_STEPS] = {0};
  size_t height = 0;
  for (size_t i = 0; i < expression->count; i++) {
    const pw_expression_step *step = &expression->steps[i];
    if (step->op == PW_EXPRESSION_NUMBER || step->op == PW_EXPRESSION_SIZE) {
      stack[height++] = step->op == PW_EXPRESSION_SIZE ? (int64_t)size : step->number;
    } else if (height >= 2) {
      height--;
      const char *trouble = apply(step->op, &stack[height - 1], stack[height]);
      if (trouble)
        return pw_error_set(error, "'%s' %s at n = %" PRIu64, expression->text, trouble, size);
    }
  }
  *value = stack[0];
  return true;
}
