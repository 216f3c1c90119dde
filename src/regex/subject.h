/* The text that a pattern is matched against: bytes, or a caller's answers about text that is not
 * known, such as symbolic text. Positions are in bytes, and at the starts of characters.
 *
 * Any callback may leave by longjmp. The engine owns nothing across one but what is in the caller's
 * pw_regex_matcher. */
#ifndef PW_REGEX_SUBJECT_H
#define PW_REGEX_SUBJECT_H

#include "regex/set/set.h"

typedef struct pw_regex_subject pw_regex_subject;

/* A caller embeds this in a structure of its own. */
struct pw_regex_subject {
  /* Valid UTF-8 if the pattern has that flag. If it is NULL, the four callbacks below are asked. */
  const uint8_t *bytes;
  uint32_t size; /* not needed for a request that spares questions, unless there are `bytes` */

  /* The size of the character at a position, or 0 at the end. */
  unsigned (*width)(pw_regex_subject *subject, uint32_t position);
  /* The size of the character before a position, which is not 0. */
  unsigned (*width_before)(pw_regex_subject *subject, uint32_t position);
  /* These two are asked only where there are characters. With `folds`, both characters are ASCII,
   * and their case is ignored. */
  bool (*is_in)(pw_regex_subject *subject, uint32_t position, pw_regex_set *set);
  bool (*is_same)(pw_regex_subject *subject, uint32_t first, uint32_t second, bool folds);

  /* Is told of the matcher's steps, some thousands at a time. A step is an instruction, or one
   * character of a repeat. May be NULL. */
  void (*charge)(pw_regex_subject *subject, uint64_t steps);
  /* Is told of each character that the pattern takes. The number names the instruction, and for a
   * repeat how many of the characters that it needs came before. May be NULL. */
  void (*progress)(pw_regex_subject *subject, uint32_t step);
  /* Decides what the bounds of a set leave open. May be NULL. */
  pw_regex_library *library;

  /* The matcher keeps these up to date for the callbacks. */
  uint32_t place;  /* names the part of the pattern that asks */
  uint64_t rounds; /* grows with each attempt, and each iteration that the pattern does not need */
};

#endif
