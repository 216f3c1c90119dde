/* Integer expressions in the size n, as a call writes its dimensions, bounds and constants.
 *
 * They have C's + - * / % << >> and parentheses, over n, integer constants and character constants.
 * Arithmetic is in int64_t, and overflow is an error. */
#ifndef PW_EXPLORE_CALL_EXPRESSION_H
#define PW_EXPLORE_CALL_EXPRESSION_H

#include "base/diagnostic.h"

enum { PW_MAX_EXPRESSION_STEPS = 128 };

typedef enum pw_expression_op {
  PW_EXPRESSION_NUMBER,
  PW_EXPRESSION_SIZE,
  PW_EXPRESSION_ADD,
  PW_EXPRESSION_SUBTRACT,
  PW_EXPRESSION_MULTIPLY,
  PW_EXPRESSION_DIVIDE,
  PW_EXPRESSION_REMAINDER,
  PW_EXPRESSION_SHIFT_LEFT,
  PW_EXPRESSION_SHIFT_RIGHT
} pw_expression_op;

typedef struct pw_expression_step {
  pw_expression_op op;
  int64_t number;
} pw_expression_step;

/* Steps in postfix order: a number or the size is pushed, and an operator takes the top two. */
typedef struct pw_expression {
  const char *text;
  size_t count;
  pw_expression_step steps[];
} pw_expression;

/* The expression, which lives in the arena and borrows `text`; NULL if the text is not one. */
const pw_expression *pw_expression_parse(pw_arena *arena, const char *text, pw_error *error);
/* Fails on overflow and on division by zero. */
bool pw_expression_evaluate(const pw_expression *expression, uint64_t size, int64_t *value,
                            pw_error *error);
/* Reads one character of a C literal, which may be an escape, and moves past it. -1 if it is bad.
 */
int pw_expression_character(const char **text);

#endif
