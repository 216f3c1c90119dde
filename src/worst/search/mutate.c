#include "worst/search/mutate.h"

#include "base/tunables.h"
#include "worst/patterns/layout.h"

#include <ctype.h>
#include <string.h>

typedef struct mutator {
  pw_input_pattern *pattern;
  const pw_input *input;
  const pw_input_pattern *mate;
  pw_material *material;
  pw_segment spare;
} mutator;

static size_t below(const mutator *self, size_t bound) {
  return pw_material_below(self->material, bound);
}

/* A length of 1 up to `most`, and mostly a short one. */
static size_t pick_span(const mutator *self, size_t most) {
  size_t longest = below(self, 4) ? PW_TUNED(worst_mutation_span) : PW_MAX_SEGMENT;
  return most ? 1 + below(self, PW_MIN(most, longest)) : 0;
}

static pw_pattern_part pick_repeated(const mutator *self, const pw_input_pattern *of) {
  return of->parts[PW_PART_SECOND].size && below(self, 2) ? PW_PART_SECOND : PW_PART_UNIT;
}

static pw_segment *pick_part(const mutator *self) {
  return &self->pattern->parts[below(self, 2) ? pick_repeated(self, self->pattern)
                                              : below(self, PW_PART_COUNT)];
}

static const pw_segment *pick_mates_part(const mutator *self) {
  return &self->mate->parts[below(self, 3) ? pick_repeated(self, self->mate)
                                           : below(self, PW_PART_COUNT)];
}

/* The ends of a part are more often the right place than any one point inside it. */
static size_t pick_gap(const mutator *self, const pw_segment *segment) {
  return below(self, 4) ? below(self, segment->size + 1) : below(self, 2) * segment->size;
}

static void set_part(pw_segment *segment, const pw_element *elements, size_t count) {
  pw_segment_splice(segment, 0, segment->size, elements, count);
}

static const pw_segment *new_material(mutator *self) {
  pw_material_pick(self->material, self->input, &self->spare);
  return &self->spare;
}

/* ---- Edits of one part ---- */

static void insert(mutator *self) {
  pw_segment *segment = pick_part(self);
  const pw_segment *added = new_material(self);
  pw_segment_splice(segment, pick_gap(self, segment), 0, added->elements, added->size);
}

static void replace(mutator *self) {
  pw_segment *segment = pick_part(self);
  const pw_segment *added = new_material(self);
  pw_segment_splice(segment, below(self, segment->size), segment->size != 0, added->elements,
                    added->size);
}

static void remove_span(mutator *self) {
  pw_segment *segment = pick_part(self);
  size_t at = below(self, segment->size);
  pw_segment_splice(segment, at,
                    below(self, 2) ? segment->size != 0 : pick_span(self, segment->size - at), NULL,
                    0);
}

static void renew(mutator *self) {
  pw_segment *segment =
      &self->pattern->parts[below(self, 3) ? below(self, PW_PART_COUNT) : PW_PART_SECOND];
  const pw_segment *added = new_material(self);
  set_part(segment, added->elements, segment->size && below(self, 2) ? 0 : added->size);
}

static void insert_from_mate(mutator *self) {
  pw_segment *segment = pick_part(self);
  const pw_segment *from = pick_mates_part(self);
  size_t at = below(self, 2) ? 0 : below(self, from->size);
  size_t count = below(self, 2) ? from->size - at : pick_span(self, from->size - at);
  pw_segment_splice(segment, pick_gap(self, segment), 0, from->elements + at, count);
}

static void take_from_mate(mutator *self) {
  const pw_segment *from = pick_mates_part(self);
  size_t part = below(self, 2) ? PW_PART_SECOND : below(self, PW_PART_COUNT);
  set_part(&self->pattern->parts[part], from->elements, from->size);
}

static void move_element(mutator *self) {
  size_t part = below(self, PW_PART_COUNT);
  bool is_back = below(self, 2);
  pw_segment *from = &self->pattern->parts[part], *to = from;
  if (below(self, 2) && part != (is_back ? PW_PART_PREFIX : PW_PART_SUFFIX)) to += is_back ? -1 : 1;
  if (!from->size) return;
  size_t at = is_back ? 0 : from->size - 1;
  pw_element element = from->elements[at];
  pw_segment_splice(from, at, 1, NULL, 0);
  pw_segment_splice(to, is_back ? to->size : 0, 0, &element, 1);
}

/* A number takes a step of any order of magnitude, and a counter may change its pace instead. */
static void nudge(mutator *self) {
  pw_segment *segment = pick_part(self);
  if (!segment->size) return;
  pw_element *element = &segment->elements[below(self, segment->size)];
  if (element->form != PW_FORM_PLAIN && !below(self, 3)) {
    element->is_falling = !element->is_falling;
  } else if (element->form == PW_FORM_NUMBER && below(self, 2)) {
    element->argument = (int16_t)((int)below(self, below(self, 2) ? 4 : 18) - 1);
  } else if (element->form != PW_FORM_WORD) {
    size_t bits = self->input->is_text || below(self, 2) ? 2 : 31;
    uint32_t step = 1 + (uint32_t)below(self, (size_t)1 << below(self, bits));
    element->value = (int32_t)((uint32_t)element->value + (below(self, 2) ? step : -step));
  }
}

/* ---- Changes to what repeats ---- */

/* Appends parts from..to-1, with each that repeats written out so many times. */
static void unroll(const pw_input_pattern *pattern, pw_pattern_part from, pw_pattern_part to,
                   size_t copies, pw_segment *flat) {
  for (pw_pattern_part part = from; part < to; part++)
    for (size_t i = 0; i < (pw_part_repeats(part) ? copies : 1); i++)
      pw_segment_append(flat, pattern->parts[part].elements, pattern->parts[part].size);
}

static void cut_into_parts(mutator *self, const pw_segment *flat, const size_t cuts[4]) {
  for (size_t part = 0, from = 0; part < PW_PART_COUNT; part++) {
    size_t to = part < PW_PART_SUFFIX ? cuts[part] : flat->size;
    set_part(&self->pattern->parts[part], flat->elements + from, to - from);
    from = to;
  }
}

/* Writes the pattern out, and repeats some other piece of it, or two. */
static void split_anew(mutator *self) {
  pw_segment *flat = &self->spare;
  flat->size = 0;
  unroll(self->pattern, 0, PW_PART_COUNT, 1 + !below(self, 4), flat);
  size_t cuts[4] = {below(self, flat->size)};
  size_t rest = flat->size - cuts[0];
  cuts[1] = cuts[0] + (below(self, 2) ? pick_span(self, rest) : 1 + below(self, rest));
  cuts[2] = below(self, 2) ? flat->size : cuts[1] + below(self, flat->size - cuts[1] + 1);
  cuts[3] = cuts[2] + pick_span(self, flat->size - cuts[2]);
  cut_into_parts(self, flat, cuts);
}

static int32_t closer_of(int32_t opener) {
  return opener == '(' ? ')' : opener == '[' || opener == '{' || opener == '<' ? opener + 2 : 0;
}

/* Repeats the start and the end of the pattern, or of a bracket in it, around what lies between. */
static void nest(mutator *self) {
  pw_segment *flat = &self->spare;
  flat->size = 0;
  unroll(self->pattern, 0, PW_PART_COUNT, 1, flat);
  size_t first = below(self, 2) * below(self, flat->size), end = flat->size;
  int32_t closer = closer_of(flat->elements[first].value);
  while (closer && end > first && flat->elements[end - 1].value != closer) end--;
  if (end == first) {
    pw_segment_append(flat, &(pw_element){.value = closer}, 1);
    end = flat->size;
  }
  if (end - first < 2) return;
  size_t closing = below(self, 2) ? 1 : pick_span(self, end - first - 1);
  size_t inside = end - first - closing - 1;
  inside = below(self, 2) ? PW_MIN(inside, 1) : below(self, inside + 1);
  cut_into_parts(self, flat, (size_t[]){first, end - closing - inside, end - closing, end});
}

/* Keeps the unit, and also repeats a piece before it: a long definition, and then many uses. */
static void pump_before(mutator *self) {
  pw_segment *parts = self->pattern->parts, *flat = &self->spare;
  pw_pattern_part kept = pick_repeated(self, self->pattern);
  flat->size = 0;
  unroll(self->pattern, 0, kept, 1, flat);
  if (!flat->size || !below(self, 4)) {
    flat->size = 0;
    unroll(self->mate, 0, PW_PART_COUNT, 1, flat);
  }
  size_t cuts[4] = {below(self, flat->size)};
  cuts[1] = cuts[0] + (below(self, 2) ? 1 : pick_span(self, flat->size - cuts[0]));
  cuts[2] = flat->size;
  pw_segment_append(flat, parts[kept].elements, parts[kept].size);
  cuts[3] = flat->size;
  unroll(self->pattern, kept + 1, PW_PART_COUNT, 1, flat);
  cut_into_parts(self, flat, cuts);
}

/* The mate's unit follows this one, each in its own setting. */
static void follow_with_mate(mutator *self) {
  pw_segment *parts = self->pattern->parts;
  unroll(self->pattern, PW_PART_SECOND, PW_PART_COUNT, below(self, 2), &parts[PW_PART_MIDDLE]);
  pw_pattern_part taken = pick_repeated(self, self->mate);
  if (below(self, 2)) unroll(self->mate, 0, taken, 1, &parts[PW_PART_MIDDLE]);
  set_part(&parts[PW_PART_SECOND], self->mate->parts[taken].elements,
           self->mate->parts[taken].size);
  parts[PW_PART_SUFFIX].size = 0;
  unroll(self->mate, taken + 1, PW_PART_COUNT, 1, &parts[PW_PART_SUFFIX]);
}

/* All that has been found so far becomes the start of a pattern that is yet to be found. */
static void extend(mutator *self) {
  pw_segment *parts = self->pattern->parts;
  unroll(self->pattern, PW_PART_UNIT, PW_PART_COUNT, 1, &parts[PW_PART_PREFIX]);
  for (pw_pattern_part part = PW_PART_MIDDLE; part < PW_PART_COUNT; part++) parts[part].size = 0;
  const pw_segment *unit = below(self, 2) ? new_material(self) : pick_mates_part(self);
  set_part(&parts[PW_PART_UNIT], unit->elements, unit->size);
}

static bool is_name(pw_element element) {
  return element.form == PW_FORM_WORD ||
         (element.value > 0 && element.value <= INT8_MAX && isalnum(element.value));
}

/* A counter takes the place of a name or a number, here or wherever the same one repeats. */
static void count(mutator *self) {
  pw_segment *segment = &self->pattern->parts[pick_repeated(self, self->pattern)];
  pw_element counter = pw_material_counter(self->material, self->input);
  size_t at = below(self, segment->size), end = at + 1;
  pw_element old = segment->elements[at];
  if (self->input->is_text && !is_name(old)) {
    pw_segment_splice(segment, pick_gap(self, segment), 0, &counter, 1);
    return;
  }
  for (; self->input->is_text && at && is_name(segment->elements[at - 1]);) at--;
  while (self->input->is_text && end < segment->size && is_name(segment->elements[end])) end++;
  pw_segment_splice(segment, at, end - at, &counter, 1);
  if (end - at > 1 || below(self, 2)) return;
  for (pw_pattern_part part = PW_PART_UNIT; part <= PW_PART_SECOND; part += 2)
    for (size_t i = 0; i < self->pattern->parts[part].size; i++) {
      pw_element *each = &self->pattern->parts[part].elements[i];
      if (each->form == PW_FORM_PLAIN && each->value == old.value) *each = counter;
    }
}

static void make_stairs(mutator *self) {
  pw_segment *segment = &self->pattern->parts[pick_repeated(self, self->pattern)];
  size_t at = below(self, segment->size), width = 1 + !below(self, 3);
  if (below(self, 2)) {
    const pw_segment *added = new_material(self);
    pw_segment_splice(segment, at, 0, added->elements, 1);
    if (width > 1) pw_segment_splice(segment, at, 0, added->elements, 1);
  }
  bool is_falling = !below(self, 4);
  for (size_t i = at; i < PW_MIN(at + width, segment->size); i++)
    segment->elements[i] = (pw_element){segment->elements[i].value, PW_FORM_STAIR, is_falling, 0};
}

static const struct {
  void (*apply)(mutator *self);
  size_t weight;
} OPERATORS[] = {
    {insert, 14},          {replace, 8},        {remove_span, 10}, {renew, 5},
    {insert_from_mate, 8}, {take_from_mate, 8}, {move_element, 2}, {nudge, 2},
    {split_anew, 8},       {nest, 3},           {pump_before, 3},  {follow_with_mate, 6},
    {extend, 2},           {count, 2},          {make_stairs, 1}};

static void apply_any(mutator *self) {
  size_t sum = 0, at = 0;
  for (size_t i = 0; i < PW_COUNT(OPERATORS); i++) sum += OPERATORS[i].weight;
  for (size_t left = below(self, sum); left >= OPERATORS[at].weight;)
    left -= OPERATORS[at++].weight;
  if (self->input->is_text || below(self, 4))
    OPERATORS[at].apply(self);
  else
    (below(self, 2) ? nudge : count)(self);
}

/* Outside the repeated parts an element is what it would be in the first repetition. */
static void settle(const mutator *self, pw_segment *segment) {
  for (size_t at = segment->size; at-- > 0;) {
    pw_element element = segment->elements[at];
    segment->elements[at] = (pw_element){.value = element.value};
    if (element.form != PW_FORM_WORD) continue;
    uint8_t letters[PW_MAX_WORD];
    pw_element word[PW_MAX_WORD];
    size_t width = pw_layout_word(element, 1, 0, letters);
    for (size_t k = 0; k < width; k++)
      word[k] = (pw_element){.value = pw_layout_byte(self->input, letters[k])};
    pw_segment_splice(segment, at, 1, word, width);
  }
}

static void mend(mutator *self) {
  pw_segment *parts = self->pattern->parts;
  if (!parts[PW_PART_UNIT].size) {
    unroll(self->pattern, PW_PART_MIDDLE, PW_PART_SECOND, 1, &parts[PW_PART_PREFIX]);
    const pw_segment *unit =
        parts[PW_PART_SECOND].size ? &parts[PW_PART_SECOND] : new_material(self);
    set_part(&parts[PW_PART_UNIT], unit->elements, unit->size);
    parts[PW_PART_MIDDLE].size = parts[PW_PART_SECOND].size = 0;
  }
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part += 2) settle(self, &parts[part]);
}

void pw_mutate_pattern(pw_input_pattern *pattern, const pw_input *input,
                       const pw_input_pattern *mate, pw_material *material) {
  mutator self = {pattern, input, mate, material, {0}};
  pw_segment *parts = pattern->parts;
  if (!parts[PW_PART_SECOND].size) {
    /* A second part may come to stand anywhere in the suffix. */
    size_t gap =
        below(&self, 2) ? parts[PW_PART_SUFFIX].size : below(&self, parts[PW_PART_SUFFIX].size);
    pw_segment_append(&parts[PW_PART_MIDDLE], parts[PW_PART_SUFFIX].elements, gap);
    pw_segment_splice(&parts[PW_PART_SUFFIX], 0, gap, NULL, 0);
  }
  do {
    apply_any(&self);
    mend(&self);
  } while (!below(&self, PW_TUNED(worst_mutation_stacking)));
  if (parts[PW_PART_SECOND].size) return;
  /* Equal inputs then have equal patterns. */
  pw_segment_splice(&parts[PW_PART_SUFFIX], 0, 0, parts[PW_PART_MIDDLE].elements,
                    parts[PW_PART_MIDDLE].size);
  parts[PW_PART_MIDDLE].size = 0;
}
