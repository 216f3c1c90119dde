#include "worst/patterns/mutate.h"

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
static pw_segment pick_token(const pw_pattern_tokens *clues, pw_random *random) {
  if (pw_random_below(random, clues->count + 1) == 0)
    return (pw_segment){1, {pw_random_below(random, 2) ? INT32_MAX : INT32_MIN}};
  const pw_pattern_token *clue = &clues->items[pw_random_below(random, clues->count)];
  size_t longest = pw_random_below(random, 2) ? 1 : pw_random_below(random, 2) ? 4 : PW_MAX_SEGMENT;
  size_t size = 1 + pw_random_below(random, PW_MIN(clue->length, longest));
  pw_segment token = {0};
  pw_segment_splice(&token, 0, 0, clue->values[clue->strand].elements + clue->length - size, size);
  return token;
}

static void move_element(pw_segment *from, bool first, pw_segment *to) {
  if (!from->size) return;
  size_t at = first ? 0 : from->size - 1;
  int32_t element = from->elements[at];
  pw_segment_splice(from, at, 1, NULL, 0);
  pw_segment_splice(to, first ? to->size : 0, 0, &element, 1);
}

/* For inputs that are numbers: a step of any order of magnitude. */
static void nudge(int32_t *element, pw_random *random) {
  uint32_t step = 1 + (uint32_t)pw_random_below(random, UINT64_C(1) << pw_random_below(random, 31));
  *element = (int32_t)((uint32_t)*element + (pw_random_below(random, 2) ? step : -step));
}

void pw_mutate_patterns(pw_pattern_set *pattern, size_t strands, const pw_pattern_set *mate,
                        const pw_pattern_tokens *clues, pw_random *random) {
  size_t number = pw_random_below(random, strands);
  pw_input_pattern *strand = &pattern->inputs[number];
  pw_segment unit = strand->parts[PW_PART_UNIT], token = pick_token(clues, random);
  pw_pattern_part part = pw_random_below(random, 3)
                             ? (pw_pattern_part)pw_random_below(random, PW_PART_COUNT)
                             : PW_PART_UNIT;
  pw_pattern_part other = (pw_pattern_part)pw_random_below(random, PW_PART_COUNT);
  pw_segment *segment = &strand->parts[part];
  size_t gap = pw_random_below(random, segment->size + 1), at = gap - (gap && gap == segment->size);
  size_t present = segment->size != 0;
  change kind = (change)pw_random_below(random, CHANGES);
  if (kind == BORROW)
    token = mate->inputs[number].parts[pw_random_below(random, 2) ? PW_PART_UNIT : other];
  switch (kind) {
  case REPLACE: pw_segment_splice(segment, at, present, token.elements, token.size); break;
  case REMOVE:
    pw_segment_splice(segment, at,
                      present ? 1 + pw_random_below(random, PW_MIN(segment->size - at, 4)) : 0,
                      NULL, 0);
    break;
  case SET: *segment = token; break;
  case CLEAR: *segment = (pw_segment){0}; break;
  case MOVE: move_element(segment, other < part, &strand->parts[other]); break;
  case ROTATE: move_element(segment, true, segment); break;
  case NUDGE:
    if (present) nudge(&segment->elements[at], random);
    break;
  default: pw_segment_splice(segment, gap, 0, token.elements, token.size);
  }
  if (!strand->parts[PW_PART_UNIT].size) strand->parts[PW_PART_UNIT] = unit;
}
