/* Lays a pattern out over an input: how often each part repeats, and what values that gives. */
#ifndef PW_WORST_PATTERNS_LAYOUT_H
#define PW_WORST_PATTERNS_LAYOUT_H

#include "worst/patterns/pattern.h"

/* Room that is left over goes to a filler. Without one it goes to the last repeated part, whose
 * final repetition may then be incomplete. */
typedef struct pw_layout {
  uint64_t repeats[PW_PART_COUNT]; /* the whole ones; 1 for a part that does not repeat */
  size_t lengths[PW_PART_COUNT];
  size_t filled; /* the length of the filler */
} pw_layout;

/* The elements of the input that the pattern is laid over: all of them, or its first row. */
size_t pw_layout_room(const pw_input_pattern *pattern, const pw_input *input);
pw_layout pw_layout_of(const pw_input_pattern *pattern, const pw_input *input);
/* The room that the pattern takes at this k. */
uint64_t pw_layout_length(const pw_input_pattern *pattern, uint64_t k);
/* The room that so many repetitions of a part take. */
uint64_t pw_layout_part_length(const pw_segment *segment, uint64_t repeats);

/* The letters of each word, in a part with so many repetitions. */
size_t pw_layout_word_width(pw_element word, uint64_t repeats);
/* Writes word number `index`, and gives its width. */
size_t pw_layout_word(pw_element word, uint64_t repeats, uint64_t index,
                      uint8_t letters[PW_MAX_WORD]);
/* The byte as an element of this input. */
int32_t pw_layout_byte(const pw_input *input, uint8_t byte);

/* Overwrites the inputs' values. An element outside its input's range is moved into it. */
void pw_pattern_set_fill(const pw_pattern_set *set, pw_inputs *inputs);

#endif
