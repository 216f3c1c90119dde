#include "worst/search/mutate.h"

typedef enum change {
  INSERT,
  INSERT_AGAIN,
  REPLACE,
  REMOVE,
  SET,
  CLEAR,
  BORROW,
  MOVE,
  ROTATE,
  NUDGE,
  CHANGES
} change;

/* The end of a clue, which is where its news is: most often just the last element. Now and then it
 * is an end of the input's range instead. */
static pw_phrase pick_token(const pw_clues *clues, pw_random *random) {
  if (pw_random_below(random, clues->count + 1) == 0)
    return (pw_phrase){1, {pw_random_below(random, 2) ? INT32_MAX : INT32_MIN}};
  const pw_clue *clue = &clues->items[pw_random_below(random, clues->count)];
  size_t longest = pw_random_below(random, 2) ? 1 : pw_random_below(random, 2) ? 4 : PW_MAX_PHRASE;
  size_t size = 1 + pw_random_below(random, PW_MIN(clue->length, longest));
  pw_phrase token = {0};
  pw_phrase_splice(&token, 0, 0, clue->values[clue->strand].elements + clue->length - size, size);
  return token;
}

static void move_element(pw_phrase *from, bool first, pw_phrase *to) {
  if (!from->size) return;
  size_t at = first ? 0 : from->size - 1;
  int32_t element = from->elements[at];
  pw_phrase_splice(from, at, 1, NULL, 0);
  pw_phrase_splice(to, first ? to->size : 0, 0, &element, 1);
}

/* For inputs that are numbers: a step of any order of magnitude. */
static void nudge(int32_t *element, pw_random *random) {
  uint32_t step = 1 + (uint32_t)pw_random_below(random, UINT64_C(1) << pw_random_below(random, 31));
  *element = (int32_t)((uint32_t)*element + (pw_random_below(random, 2) ? step : -step));
}

void pw_mutate(pw_pattern *pattern, size_t strands, const pw_pattern *mate, const pw_clues *clues,
               pw_random *random) {
  size_t number = pw_random_below(random, strands);
  pw_strand *strand = &pattern->strands[number];
  pw_phrase unit = strand->parts[PW_UNIT], token = pick_token(clues, random);
  pw_part part = pw_random_below(random, 3) ? (pw_part)pw_random_below(random, PW_PARTS) : PW_UNIT;
  pw_part other = (pw_part)pw_random_below(random, PW_PARTS);
  pw_phrase *phrase = &strand->parts[part];
  size_t gap = pw_random_below(random, phrase->size + 1), at = gap - (gap && gap == phrase->size);
  size_t present = phrase->size != 0;
  change kind = (change)pw_random_below(random, CHANGES);
  if (kind == BORROW)
    token = mate->strands[number].parts[pw_random_below(random, 2) ? PW_UNIT : other];
  switch (kind) {
  case REPLACE: pw_phrase_splice(phrase, at, present, token.elements, token.size); break;
  case REMOVE:
    pw_phrase_splice(phrase, at,
                     present ? 1 + pw_random_below(random, PW_MIN(phrase->size - at, 4)) : 0, NULL,
                     0);
    break;
  case SET: *phrase = token; break;
  case CLEAR: *phrase = (pw_phrase){0}; break;
  case MOVE: move_element(phrase, other < part, &strand->parts[other]); break;
  case ROTATE: move_element(phrase, true, phrase); break;
  case NUDGE:
    if (present) nudge(&phrase->elements[at], random);
    break;
  default: pw_phrase_splice(phrase, gap, 0, token.elements, token.size);
  }
  if (!strand->parts[PW_UNIT].size) strand->parts[PW_UNIT] = unit;
}
