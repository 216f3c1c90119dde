/* A binary as the engine's subject. Its size and its bytes may be symbolic.
 *
 * It remembers which values each byte can still have, so backtracking asks the path nothing twice.
 * A new decision starts only when a new character is reached by repeating something or by moving
 * the start, so a pattern of fixed length costs one step of the depth. */
#ifndef PW_LANG_BEAM_REGEX_TEXT_H
#define PW_LANG_BEAM_REGEX_TEXT_H

#include "lang/beam/machine/decision.h"
#include "lang/beam/regex/cache.h"
#include "lang/beam/value/bits.h"

typedef struct pw_beam_regex_text {
  pw_regex_subject subject;
  pw_beam_regex_library library;
  pw_beam_value binary;
  pw_beam_bits bits;
  bool is_utf;
  bool is_invalid; /* it has turned out not to be UTF-8 */

  /* For symbolic text. */
  struct pw_beam_regex_character *characters; /* by position */
  uint32_t capacity;
  uint32_t decoded; /* with UTF-8, the end of the characters that have been read */

  /* For the match in progress. */
  pw_beam_regex *regex;
  pw_beam_decision decision;
  int64_t reach;   /* the furthest position that it has asked about */
  uint64_t rounds; /* the subject's, when the decision was opened */
} pw_beam_regex_text;

/* Readies a binary for one match of a pattern that is understood. It lives in the path's heap, and
 * is the same as last time if the binary is. */
pw_beam_regex_text *pw_beam_regex_text_open(pw_beam *beam, pw_beam_value binary,
                                            pw_beam_regex *regex);

typedef enum pw_beam_regex_offset {
  PW_BEAM_REGEX_OFFSET_FITS,
  PW_BEAM_REGEX_OFFSET_PAST_END,
  PW_BEAM_REGEX_OFFSET_IN_CHARACTER
} pw_beam_regex_offset;

/* The answer means nothing if the text is invalid afterwards. */
pw_beam_regex_offset pw_beam_regex_text_seek(pw_beam_regex_text *text, uint32_t offset);
/* Reads as much of the rest as it takes to know whether the text is invalid. */
void pw_beam_regex_text_validate(pw_beam_regex_text *text);

#endif
