/* SSE4.2's comparisons of strings. The first vector is the pattern, and the second is the text. */
#include "lang/c/lower/sse/lanes.h"

#include "lang/c/lower/emit/arithmetic.h"

enum { MOST_ELEMENTS = 16, PATTERN = 0, TEXT = 1 };

/* The bits of the instruction's mode. */
enum { WORDS = 1, IS_SIGNED = 2, METHOD_SHIFT = 2, NEGATES = 16, ONLY_VALID = 32, OTHER_FORM = 64 };
enum { ANY, RANGES, EACH, ORDERED };

/* The detail is what is asked for, with this bit if the lengths are arguments. */
enum { INDEX, MASK, ABOVE, CARRY, OVERFLOW, SIGN, ZERO, HAS_LENGTHS = 8 };

typedef struct comparison {
  pw_c_lanes *at;
  unsigned mode, count;
  pw_sort sort;
  pw_c_operand elements[2][MOST_ELEMENTS], is_valid[2][MOST_ELEMENTS];
  pw_c_operand matches[MOST_ELEMENTS];
} comparison;

static pw_c_operand both(const comparison *self, pw_c_operand left, pw_c_operand right) {
  return pw_c_emit_binary(self->at->lowering, PW_OP_AND, 1, left, right);
}

static pw_c_operand either(const comparison *self, pw_c_operand left, pw_c_operand right) {
  return pw_c_emit_binary(self->at->lowering, PW_OP_OR, 1, left, right);
}

static pw_c_operand differ(const comparison *self, pw_c_operand left, pw_c_operand right) {
  return pw_c_emit_binary(self->at->lowering, PW_OP_XOR, 1, left, right);
}

static pw_c_operand negation(const comparison *self, pw_c_operand truth) {
  return differ(self, truth, pw_c_number(-1));
}

static pw_c_operand element_of(const comparison *self, unsigned argument, unsigned index) {
  if (!(self->mode & WORDS)) return pw_c_lane(self->at, argument, index);
  pw_c_lanes words = *self->at;
  words.sort = self->sort;
  pw_c_operand high =
      pw_c_lanes_with(&words, PW_OP_SHIFT_LEFT, pw_c_lane(&words, argument, 2 * index + 1), 8);
  return pw_c_lanes_apply(&words, PW_OP_OR, high, pw_c_unsigned_lane(&words, argument, 2 * index));
}

/* A string ends at its first 0, or after the magnitude of its length. */
static void read_string(comparison *self, unsigned which) {
  const pw_c_lanes *at = self->at;
  bool has_lengths = at->detail & HAS_LENGTHS;
  unsigned argument = has_lengths ? 2 * which : which;
  pw_c_operand *is_valid = self->is_valid[which], length = at->arguments[argument + 1];
  for (unsigned i = 0; i < self->count; i++) {
    pw_c_operand element = self->elements[which][i] = element_of(self, argument, i);
    if (has_lengths) {
      pw_c_operand moved = pw_c_lanes_with(at, PW_OP_ADD, length, i);
      is_valid[i] = pw_c_lanes_test(at, PW_C_GREATER, moved, pw_c_number(2 * (int64_t)i));
      continue;
    }
    is_valid[i] = pw_c_emit_compare(at->lowering, PW_C_LESS | PW_C_GREATER, self->sort, element,
                                    pw_c_number(0));
    if (i) is_valid[i] = both(self, is_valid[i - 1], is_valid[i]);
  }
}

/* Whether both elements are valid, and the pattern's is in these relations to the text's. */
static pw_c_operand relate(const comparison *self, unsigned relations, unsigned in_pattern,
                           unsigned in_text) {
  if (relations != PW_C_EQUAL && self->mode & IS_SIGNED) relations |= PW_C_SIGNED;
  pw_c_operand holds =
      pw_c_emit_compare(self->at->lowering, relations, self->sort,
                        self->elements[PATTERN][in_pattern], self->elements[TEXT][in_text]);
  return both(self, holds,
              both(self, self->is_valid[PATTERN][in_pattern], self->is_valid[TEXT][in_text]));
}

static pw_c_operand match_at(const comparison *self, unsigned place) {
  const pw_c_operand *has_pattern = self->is_valid[PATTERN];
  unsigned method = self->mode >> METHOD_SHIFT & 3;
  if (method == EACH) {
    pw_c_operand is_open = either(self, has_pattern[place], self->is_valid[TEXT][place]);
    pw_c_operand is_same = relate(self, PW_C_EQUAL, place, place);
    return either(self, is_same, negation(self, is_open));
  }
  pw_c_operand found = pw_c_number(method == ORDERED ? -1 : 0);
  for (unsigned i = 0; i < self->count; i++) {
    if (method == ANY) found = either(self, found, relate(self, PW_C_EQUAL, i, place));
    if (method == RANGES && i % 2) {
      pw_c_operand is_past = relate(self, PW_C_LESS | PW_C_EQUAL, i - 1, place);
      found = either(self, found,
                     both(self, is_past, relate(self, PW_C_GREATER | PW_C_EQUAL, i, place)));
    }
    if (method == ORDERED && place + i < self->count) {
      pw_c_operand is_same = relate(self, PW_C_EQUAL, i, place + i);
      found = both(self, found, either(self, is_same, negation(self, has_pattern[i])));
    }
  }
  return found;
}

/* Of the first match, or in the other form the last. */
static void give_index(const comparison *self) {
  pw_c_operand index = pw_c_number(self->count);
  for (unsigned i = 0; i < self->count; i++) {
    unsigned place = self->mode & OTHER_FORM ? i : self->count - 1 - i;
    index = pw_c_lanes_pick(self->at, self->matches[place], pw_c_number(place), index);
  }
  pw_c_give_lane(self->at, 0, index);
}

/* A bit for each match, or in the other form a whole element. */
static void give_mask(const comparison *self) {
  pw_c_lanes *at = self->at;
  at->sort = at->to;
  for (unsigned i = 0; i < at->results; i++) {
    pw_c_operand byte = pw_c_number(0);
    if (self->mode & OTHER_FORM) byte = self->matches[i * self->count / at->results];
    for (unsigned bit = 0; !(self->mode & OTHER_FORM) && bit < 8 && 8 * i < self->count; bit++)
      byte = pw_c_lanes_apply(at, PW_OP_OR, byte,
                              pw_c_lanes_with(at, PW_OP_AND, self->matches[8 * i + bit], 1 << bit));
    pw_c_give_lane(at, i, byte);
  }
}

static pw_c_operand flag_of(const comparison *self, int wanted) {
  if (wanted == OVERFLOW) return *self->matches;
  if (wanted == SIGN || wanted == ZERO)
    return negation(self, self->is_valid[wanted == SIGN ? PATTERN : TEXT][self->count - 1]);
  pw_c_operand any = wanted == ABOVE ? flag_of(self, ZERO) : pw_c_number(0);
  for (unsigned i = 0; i < self->count; i++) any = either(self, any, self->matches[i]);
  return wanted == ABOVE ? negation(self, any) : any;
}

static void compare(pw_c_lanes *at) {
  comparison self = {at, .mode = (unsigned)at->arguments[at->detail & HAS_LENGTHS ? 4 : 2].offset};
  self.count = self.mode & WORDS ? MOST_ELEMENTS / 2 : MOST_ELEMENTS;
  self.sort = self.mode & WORDS ? 16 : 8;
  read_string(&self, PATTERN);
  read_string(&self, TEXT);
  for (unsigned i = 0; i < self.count; i++) {
    self.matches[i] = match_at(&self, i);
    if (self.mode & NEGATES)
      self.matches[i] = differ(&self, self.matches[i],
                               self.mode & ONLY_VALID ? self.is_valid[TEXT][i] : pw_c_number(-1));
  }
  int wanted = at->detail & ~HAS_LENGTHS;
  if (wanted == INDEX)
    give_index(&self);
  else if (wanted == MASK)
    give_mask(&self);
  else
    pw_c_give_lane(at, 0, pw_c_lanes_with(at, PW_OP_AND, flag_of(&self, wanted), 1));
}

// clang-format off
#define BOTH(ending, wanted)                                                                       \
  {"pcmpistr" ending "128", compare, wanted},                                                      \
  {"pcmpestr" ending "128", compare, (wanted) | HAS_LENGTHS}

const pw_c_lanes_row pw_c_string_rows[] = {
    BOTH("i", INDEX), BOTH("m", MASK), BOTH("ia", ABOVE), BOTH("ic", CARRY), BOTH("io", OVERFLOW),
    BOTH("is", SIGN), BOTH("iz", ZERO), {0}};
// clang-format on
