#include "lang/beam/regex/pumps.h"

#include "base/tunables.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/regex/state.h"
#include "regex/syntax/pumps.h"

/* The first use of a pattern on a path. The machine may forget the pattern, so this has its source.
 */
typedef struct pw_beam_regex_use {
  uint32_t hash;
  const char *source;
  size_t source_size;
  pw_regex_options options;
  pw_term first, last; /* bytes of the text */
  struct pw_beam_regex_use *next;
} use;

void pw_beam_regex_pumps_note(pw_beam *beam, const pw_beam_regex_text *text) {
  const pw_beam_regex *regex = text->regex;
  use **end = &pw_beam_regex_state_of(beam)->uses;
  for (; *end; end = &(*end)->next)
    if ((*end)->hash == regex->hash) return;
  use first_use = {.hash = regex->hash,
                   .source = pw_arena_copy(beam->heap, regex->source, regex->source_size),
                   .source_size = regex->source_size,
                   .options = regex->compiled->syntax.options,
                   .first = pw_beam_bits_read(beam, &text->bits, 0, 8),
                   .last = pw_beam_bits_read(beam, &text->bits, (uint64_t)text->bits.size - 8, 8)};
  *end = pw_arena_copy(beam->heap, &first_use, sizeof first_use);
}

void pw_beam_regex_pumps_list(pw_beam *beam, pw_pumps *pumps) {
  for (const use *each = beam->regex ? beam->regex->uses : NULL; each; each = each->next) {
    const char *refusal;
    if ((*pw_map_at(&pumps->listed, each->hash))++) continue;
    pw_regex *regex = pw_regex_compile(each->source, each->source_size, each->options, &refusal);
    assert(regex);
    pw_regex_pumps found = {0};
    pw_regex_pumps_find(&regex->syntax, PW_TUNED(beam_regex_pumps), &pumps->arena, &found);
    for (const pw_regex_pump *pump = found.items; found.count--; pump++)
      PW_PUSH(pumps->found,
              (pw_pump){pump->prefix, pump->unit, pump->suffix, each->first, each->last});
    PW_RELEASE(found);
    pw_regex_free(regex);
  }
}
