#include "worst/generator/formula.h"

#include <math.h>

enum { ROWS = 1 + PW_MAX_NEST_DEPTH };

static bool is_zero(double value) { return fabs(value) < 1e-9; }

pw_formula pw_formula_of_column(const pw_generator *generator, const pw_piece *piece,
                                unsigned column) {
  /* The differences are over k = scale * n + shift. */
  double scale = 1.0 / generator->period, shift = -(double)generator->origin * scale;
  pw_formula formula = {0};
  for (unsigned row = 0; row <= piece->differences[0].depth; row++) {
    double value = (double)piece->differences[0].rows[row][column];
    double bend = (double)piece->differences[2].rows[row][column] / 2;
    double slope = (double)piece->differences[1].rows[row][column] - bend;
    formula.terms[row][0] = value + (slope + bend * shift) * shift;
    formula.terms[row][1] = (slope + 2 * bend * shift) * scale;
    formula.terms[row][2] = bend * scale * scale;
  }
  return formula;
}

void pw_formula_add(pw_formula *formula, const pw_formula *other, double factor) {
  for (unsigned row = 0; row < ROWS; row++)
    for (unsigned power = 0; power < PW_FORMULA_POWERS; power++)
      formula->terms[row][power] += factor * other->terms[row][power];
}

void pw_formula_substitute(pw_formula *formula, unsigned counter, const pw_formula *value) {
  pw_formula product = {0};
  for (unsigned power = 0; power < PW_FORMULA_POWERS; power++) {
    for (unsigned row = 0; row < ROWS; row++)
      for (unsigned other = 0; power + other < PW_FORMULA_POWERS; other++)
        product.terms[row][power + other] +=
            formula->terms[1 + counter][power] * value->terms[row][other];
    formula->terms[1 + counter][power] = 0;
  }
  pw_formula_add(formula, &product, 1);
}

static double constant_of_row(const pw_formula *formula, unsigned row) {
  for (unsigned power = 1; power < PW_FORMULA_POWERS; power++)
    if (!is_zero(formula->terms[row][power])) return NAN;
  return round(formula->terms[row][0] * 1e6) / 1e6;
}

double pw_formula_coefficient(const pw_formula *formula, unsigned counter) {
  return constant_of_row(formula, 1 + counter);
}

bool pw_formula_is_number(const pw_formula *formula) {
  for (unsigned row = 1; row < ROWS; row++)
    if (constant_of_row(formula, row) != 0) return false;
  return !isnan(constant_of_row(formula, 0));
}

char pw_formula_counter_name(unsigned counter) { return "ijklpq"[counter]; }

static bool is_whole_times(const pw_formula *formula, unsigned denominator) {
  for (unsigned row = 0; row < ROWS; row++)
    for (unsigned power = 0; power < PW_FORMULA_POWERS; power++) {
      double scaled = formula->terms[row][power] * denominator;
      if (fabs(scaled - round(scaled)) > 1e-6) return false;
    }
  return true;
}

static void print_term(double coefficient, unsigned row, unsigned power, pw_text *text) {
  if (coefficient < 0 || text->size) pw_text_add(text, coefficient < 0 ? "-" : "+");
  bool shown = fabs(coefficient) != 1 || (!row && !power);
  if (shown) pw_text_format(text, "%.0f", fabs(coefficient));
  if (power) pw_text_add(text, shown ? "*n" : "n");
  if (power > 1) pw_text_format(text, "^%u", power);
  if (row)
    pw_text_format(text, "%s%c", shown || power ? "*" : "", pw_formula_counter_name(row - 1));
}

/* Terms that add come before those that subtract, and the plain number last: `n-i-1`, `i-n+2`. */
static unsigned print_sum(const pw_formula *formula, unsigned denominator, pw_text *sum) {
  unsigned printed = 0;
  for (int sign = 1; sign >= -1; sign -= 2)
    for (unsigned power = PW_FORMULA_POWERS; power-- > 0;)
      for (unsigned row = !power; row < ROWS; row++) {
        double coefficient = round(formula->terms[row][power] * denominator);
        if (coefficient * sign <= 0) continue;
        print_term(coefficient, row, power, sum);
        printed++;
      }
  double number = round(formula->terms[0][0] * denominator);
  if (number == 0 && printed) return printed;
  print_term(number, 0, 0, sum);
  return printed + 1;
}

void pw_formula_print(const pw_formula *formula, pw_text *text) {
  unsigned denominator = 1;
  while (denominator < 2 * PW_MAX_PERIOD * PW_MAX_PERIOD && !is_whole_times(formula, denominator))
    denominator++;
  pw_text sum = {0};
  bool grouped = print_sum(formula, denominator, &sum) > 1 && denominator > 1;
  pw_text_format(text, grouped ? "(%s)" : "%s", pw_text_string(&sum));
  if (denominator > 1) pw_text_format(text, "/%u", denominator);
  pw_text_free(&sum);
}
