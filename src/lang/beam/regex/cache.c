#include "lang/beam/regex/cache.h"

#include "lang/beam/foreign/foreign.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"

#include <stdlib.h>

enum { MOST_ENTRIES = 512 };

/* Whether the helper is asked depends on earlier paths, so that must cost this one nothing. */
static pw_beam_value ask_freely(pw_beam *beam, const char *module, const char *name,
                                const pw_beam_value *arguments, uint32_t count) {
  uint64_t cells = beam->cells;
  pw_beam_mfa function = {pw_beam_literal_atom(beam, module), pw_beam_literal_atom(beam, name),
                          count};
  pw_beam_value answer = pw_beam_call_on_helper(beam, function, arguments);
  beam->cells = cells;
  return answer;
}

static unsigned version_of(pw_beam *beam) {
  if (!beam->regexes->version) {
    char *minor;
    const char *text =
        pw_beam_binary_string(beam->heap, ask_freely(beam, "re", "version", NULL, 0));
    unsigned major = (unsigned)strtoul(text, &minor, 10);
    beam->regexes->version =
        PW_REGEX_VERSION(major, *minor ? (unsigned)strtoul(minor + 1, NULL, 10) : 0);
  }
  return beam->regexes->version;
}

pw_beam_regex *pw_beam_regex_find(pw_beam *beam, pw_beam_value source,
                                  const pw_beam_regex_options *options) {
  if (!beam->regexes) beam->regexes = pw_memory_new(1, sizeof *beam->regexes);
  pw_beam_regexes *all = beam->regexes;
  pw_regex_options wanted = options->pattern;
  wanted.version = version_of(beam);
  size_t size = (size_t)pw_beam_as_bits(source)->size / 8, key_size = sizeof wanted + size;
  char *key = pw_beam_allocate(beam->heap, key_size);
  memcpy(key, &wanted, sizeof wanted);
  if (size) memcpy(key + sizeof wanted, pw_beam_bits_bytes(beam->heap, source), size);
  uint32_t number = pw_names_find(&all->keys, key, key_size);
  if (number != PW_NO_NAME) return &all->entries.items[number];

  pw_beam_value outcome =
      ask_freely(beam, "re", "compile", (pw_beam_value[]){source, options->compiling}, 2);
  if (all->entries.count == MOST_ENTRIES) pw_beam_regexes_clear(all);
  number = pw_names_intern(&all->keys, key, key_size);
  pw_beam_regex entry = {.is_valid = pw_beam_element(outcome, 0) == PW_BEAM_ATOM(beam, "ok"),
                         .source = pw_names_text(&all->keys, number, NULL) + sizeof wanted,
                         .source_size = size,
                         .hash = (uint32_t)pw_hash_bytes(key, key_size)};
  if (entry.is_valid) entry.compiled = pw_regex_compile(entry.source, size, wanted, &entry.refusal);
  PW_PUSH(all->entries, entry);
  return &PW_LAST(all->entries);
}

static pw_regex_ranges list_members(pw_regex_library *library, const pw_regex_set *set,
                                    pw_regex_range within) {
  pw_beam *beam = ((pw_beam_regex_library *)library)->beam;
  pw_beam_value options = PW_BEAM_NIL;
  if (set->flags & PW_REGEX_UTF)
    options = pw_beam_new_cons(beam->heap, PW_BEAM_ATOM(beam, "unicode"), options);
  if (set->flags & PW_REGEX_UCP)
    options = pw_beam_new_cons(beam->heap, PW_BEAM_ATOM(beam, "ucp"), options);
  pw_beam_value arguments[] = {pw_beam_new_bits(beam->heap, set->source, 8 * set->source_size),
                               options, pw_beam_small(within.first), pw_beam_small(within.last)};
  pw_beam_value runs = ask_freely(beam, "pathwise_regex", "members", arguments, 4);
  size_t count = 0;
  PW_BEAM_EACH (run, runs) count++;
  pw_regex_range *items = pw_arena_new(beam->heap, count + 1, sizeof *items), *next = items;
  PW_BEAM_EACH (run, runs)
    *next++ = (pw_regex_range){(uint32_t)pw_beam_small_number(pw_beam_element(run->head, 0)),
                               (uint32_t)pw_beam_small_number(pw_beam_element(run->head, 1))};
  return (pw_regex_ranges){items, count};
}

pw_beam_regex_library pw_beam_regex_library_of(pw_beam *beam) {
  return (pw_beam_regex_library){{list_members}, beam};
}
