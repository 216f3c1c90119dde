/* Running a program. Every way is tried, so that the longest match is found, and of equally long
 * ones the first. No choice is tried twice at one place, so one start takes linear time and a
 * search at most quadratic, as in glibc. With back-references that does not hold, nor does it
 * there. */
#include "regex.h"

/* What to do on backtracking: go on at an instruction, or give a cell its value again. */
typedef struct step {
  int *cell;
  int instruction, value;
} step;

typedef struct matcher {
  const regex *regex;
  const program *program;
  const subject *in;
  int start, *slots;
  step *steps;
  size_t step_count, step_room;
  /* For each place from the start on, a row with a flag for each instruction. */
  bool *is_tried;
  size_t rows, row_room;
  int *last_places; /* with back-references instead: where each choice was last made on this way */
} matcher;

static void push(matcher *self, step added) {
  if (self->step_count == self->step_room)
    self->steps =
        __pw_allocate(self->steps, (self->step_room = 2 * self->step_room + 16) * sizeof added);
  self->steps[self->step_count++] = added;
}

static void assign(matcher *self, int *cell, int value) {
  push(self, (step){cell, 0, *cell});
  *cell = value;
}

static bool is_new_choice(matcher *self, int instruction, int place) {
  if (self->last_places) {
    if (self->last_places[instruction] == place + 1) return false;
    assign(self, &self->last_places[instruction], place + 1);
    return true;
  }
  size_t row = (size_t)(place - self->start), width = (size_t)self->program->size;
  if (row >= self->row_room)
    self->is_tried = __pw_allocate(self->is_tried, (self->row_room = 2 * row + 4) * width);
  for (; self->rows <= row; self->rows++) memset(self->is_tried + self->rows * width, 0, width);
  bool *flag = &self->is_tried[row * width + (size_t)instruction], was_tried = *flag;
  *flag = true;
  return !was_tried;
}

/* ---- Characters ---- */

static bool is_inside_character(const subject *in, int place) {
  return place < in->size && __pw_is_utf8(NULL) && (in->text[place] & 0xc0) == 0x80;
}

/* The place is before the end. */
static wint_t take(const matcher *self, int *place) {
  const char *at = self->in->text + *place;
  wint_t c = __pw_next_character(&at, (size_t)(self->in->size - *place));
  *place = (int)(at - self->in->text);
  return __pw_regex_canonical(self->regex, c);
}

/* One decision for the whole set. */
static bool is_in_set(const instruction *set, wint_t c) {
  int found = 0;
  for (const instruction *at = set + 1; at <= set + set->a; at++)
    if (at->operation == CLASS)
      found |= iswctype(c, (unsigned long)at->a);
    else
      found |= (c >= (wint_t)at->a) & (c <= (wint_t)at->b);
  return found != set->b;
}

static bool is_word_at(const matcher *self, int place) {
  while (place > 0 && is_inside_character(self->in, place)) place--;
  if (place < 0 || place >= self->in->size) return false;
  wint_t c = take(self, &place);
  return !!iswalnum(c) | (c == '_');
}

static bool holds(const matcher *self, int anchor, int place) {
  const subject *in = self->in;
  bool has_lines = self->regex->newline_anchor;
  switch (anchor) {
  case '^': return place ? has_lines && in->text[place - 1] == '\n' : !in->not_bol;
  case '$': return place < in->size ? has_lines && in->text[place] == '\n' : !in->not_eol;
  case '`': return !place;
  case '\'': return place == in->size;
  default: break;
  }
  bool before = is_word_at(self, place - 1), after = is_word_at(self, place);
  if (anchor == '<') return !before & after;
  if (anchor == '>') return before & !after;
  return (before != after) == (anchor == 'b');
}

static bool skip_copy(const matcher *self, int group, int *place) {
  int from = self->slots[2 * group], end = self->slots[2 * group + 1];
  if (end < from || from < 0) return false;
  while (from < end)
    if (*place == self->in->size || take(self, &from) != take(self, place)) return false;
  return true;
}

/* ---- Ways ---- */

/* Follows one way, and gives the end of its match or -1. */
static int follow(matcher *self, int number, int place) {
  for (;; number++) {
    const instruction *at = &self->program->code[number];
    switch (at->operation) {
    case CHARACTER:
      if (place == self->in->size || take(self, &place) != (wint_t)at->a) return -1;
      break;
    case SET:
      if (place == self->in->size || !is_in_set(at, take(self, &place))) return -1;
      number += at->a;
      break;
    case ANCHOR:
      if (!holds(self, at->a, place)) return -1;
      break;
    case REFERENCE:
      if (!skip_copy(self, at->a, &place)) return -1;
      break;
    case SAVE: assign(self, &self->slots[at->a], place); break;
    case SPLIT:
      if (!is_new_choice(self, number, place)) return -1;
      push(self, (step){NULL, number + at->a, place});
      break;
    case LOOP:
      if (!is_new_choice(self, number, place)) return -1;
      push(self, (step){NULL, number + 1, place});
      number += at->a - 1;
      break;
    case JUMP: number += at->a - 1; break;
    default: return place;
    }
  }
}

/* It leaves the matcher's own slots as it found them, unless there is a match. */
static bool match_here(matcher *self, int *slots, size_t slots_size) {
  int longest = -1;
  self->rows = 0;
  push(self, (step){NULL, 0, self->start});
  while (self->step_count && longest < self->in->size) {
    step next = self->steps[--self->step_count];
    if (next.cell) *next.cell = next.value;
    int end = next.cell ? -1 : follow(self, next.instruction, next.value);
    if (end <= longest) continue;
    memcpy(slots, self->slots, slots_size);
    slots[0] = self->start;
    slots[1] = longest = end;
  }
  return longest >= 0;
}

int __pw_regex_search(const regex *with, const subject *in, int first, int last, int *slots) {
  size_t slots_size = 2 * (with->groups + 1) * sizeof *slots;
  size_t places_size = (size_t)with->program->size * sizeof(int);
  matcher self = {.regex = with, .program = with->program, .in = in, .start = first};
  self.slots = memset(__pw_allocate(NULL, slots_size), -1, slots_size);
  if (self.program->has_references)
    self.last_places = memset(__pw_allocate(NULL, places_size), 0, places_size);
  bool is_found;
  while (
      !(is_found = !is_inside_character(in, self.start) && match_here(&self, slots, slots_size)) &&
      self.start != last)
    self.start += first < last ? 1 : -1;
  free(self.slots);
  free(self.steps);
  free(self.is_tried);
  free(self.last_places);
  return is_found ? self.start : -1;
}
