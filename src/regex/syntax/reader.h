/* The state of the parser, and the reading of what stands between its tokens. */
#ifndef PW_REGEX_SYNTAX_READER_H
#define PW_REGEX_SYNTAX_READER_H

#include "base/map.h"
#include "base/vector.h"
#include "regex/syntax/tree.h"

typedef struct pw_regex_reader {
  pw_arena *arena;
  pw_regex_syntax *syntax;
  const char *at, *end;
  const char *refusal; /* the first thing that was not understood */
  unsigned flags;      /* those in force here */
  bool is_quoted;      /* between \Q and \E */
  unsigned depth;
  uint32_t last_group; /* the number of the group that was opened last */
  pw_regex_name **names_end;
  pw_regex_ranges newlines;
  pw_names sources; /* of the sets, which equal sources share */
  PW_VECTOR(pw_regex_set *) sets;
} pw_regex_reader;

/* Notes what is not understood, and skips the rest of the pattern. */
void pw_regex_reader_refuse(pw_regex_reader *self, const char *what);

static inline bool pw_regex_reader_is_since(const pw_regex_reader *self, unsigned version) {
  return self->syntax->options.version >= version;
}

/* The next byte, or -1 at the end. */
static inline int pw_regex_reader_peek(const pw_regex_reader *self) {
  return self->at < self->end ? (unsigned char)*self->at : -1;
}

/* Whether the next byte is one of these. */
bool pw_regex_reader_is_at(const pw_regex_reader *self, const char *bytes);
/* Passes the text if it comes next. */
bool pw_regex_reader_accept(pw_regex_reader *self, const char *text);
void pw_regex_reader_expect(pw_regex_reader *self, const char *text);
uint32_t pw_regex_reader_character(pw_regex_reader *self);
/* Reads up to `most` digits, and says whether there was one. A large number saturates. */
bool pw_regex_reader_number(pw_regex_reader *self, unsigned base, size_t most, uint32_t *number);
/* The text before the next such byte, which is passed too. */
const char *pw_regex_reader_until(pw_regex_reader *self, char closer);

/* Passes \Q or \E if it comes next. */
bool pw_regex_reader_quote(pw_regex_reader *self);
/* Passes those, comments, and the white space of an extended pattern. */
void pw_regex_reader_skip(pw_regex_reader *self);

pw_regex_node *pw_regex_reader_node(pw_regex_reader *self, pw_regex_kind kind,
                                    pw_regex_node *child);
pw_regex_node *pw_regex_reader_anchor(pw_regex_reader *self, pw_regex_anchor anchor);

#endif
