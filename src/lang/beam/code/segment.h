/* The type specifiers of a segment of the bit syntax, as an instruction holds them. */
#ifndef PW_LANG_BEAM_CODE_SEGMENT_H
#define PW_LANG_BEAM_CODE_SEGMENT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum pw_beam_segment_type {
  PW_BEAM_SEGMENT_INTEGER,
  PW_BEAM_SEGMENT_FLOAT,
  PW_BEAM_SEGMENT_BINARY,
  PW_BEAM_SEGMENT_UTF8,
  PW_BEAM_SEGMENT_UTF16,
  PW_BEAM_SEGMENT_UTF32
} pw_beam_segment_type;

typedef struct pw_beam_segment_format {
  uint8_t type; /* a pw_beam_segment_type */
  bool little;  /* `native` has been resolved */
  bool is_signed;
  uint32_t unit; /* 1..256; means nothing for the UTF types */
} pw_beam_segment_format;

#endif
