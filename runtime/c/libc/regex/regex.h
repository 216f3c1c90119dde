/* Regular expressions, in POSIX's syntaxes and GNU's. A pattern is compiled to a program, which a
 * backtracking matcher runs to find the longest match at a place. */
#ifndef PW_RUNTIME_REGEX_H
#define PW_RUNTIME_REGEX_H

#include "../wide/wide.h"

/* The bits of a syntax, as in glibc's regex.h without their RE_. */
enum {
  BACKSLASH_ESCAPE_IN_LISTS = 1 << 0,
  BK_PLUS_QM = 1 << 1,
  CHAR_CLASSES = 1 << 2,
  CONTEXT_INDEP_ANCHORS = 1 << 3,
  CONTEXT_INDEP_OPS = 1 << 4,
  CONTEXT_INVALID_OPS = 1 << 5,
  DOT_NEWLINE = 1 << 6,
  DOT_NOT_NULL = 1 << 7,
  HAT_LISTS_NOT_NEWLINE = 1 << 8,
  INTERVALS = 1 << 9,
  LIMITED_OPS = 1 << 10,
  NEWLINE_ALT = 1 << 11,
  NO_BK_BRACES = 1 << 12,
  NO_BK_PARENS = 1 << 13,
  NO_BK_REFS = 1 << 14,
  NO_BK_VBAR = 1 << 15,
  NO_EMPTY_RANGES = 1 << 16,
  UNMATCHED_RIGHT_PAREN_ORD = 1 << 17,
  NO_GNU_OPS = 1 << 19,
  INVALID_INTERVAL_ORD = 1 << 21,
  ICASE = 1 << 22,
  CONTEXT_INVALID_DUP = 1 << 24,
  NO_SUB = 1 << 25
};

// clang-format off
enum {
  REG_NOMATCH = 1, REG_BADPAT, REG_ECOLLATE, REG_ECTYPE, REG_EESCAPE, REG_ESUBREG, REG_EBRACK,
  REG_EPAREN, REG_EBRACE, REG_BADBR, REG_ERANGE, REG_ESPACE, REG_BADRPT, REG_EEND, REG_ESIZE,
  REG_ERPAREN
};
// clang-format on

typedef enum operation {
  CHARACTER, /* a */
  SET,       /* of the `a` RANGEs and CLASSes that follow; `b` if it is negated */
  RANGE,     /* from a to b */
  CLASS,     /* a */
  ANCHOR,    /* a is the character that stands for it, such as '^' or 'b' */
  REFERENCE, /* to group a */
  SAVE,      /* the place, in slot a */
  SPLIT,     /* go on, or else jump by a */
  LOOP,      /* jump by a, or else go on */
  JUMP,      /* by a */
  ACCEPT
} operation;

typedef struct instruction {
  operation operation;
  int a, b;
} instruction;

/* One block. The pattern follows the code. */
typedef struct program {
  int size, posix_flags; /* the second is -1 unless regcomp made it */
  bool has_references;
  const char *pattern;
  instruction code[];
} program;

/* glibc's re_pattern_buffer. */
typedef struct regex {
  program *program;
  size_t allocated, used, syntax;
  char *fastmap;
  unsigned char *translation;
  size_t groups;
  unsigned can_be_null : 1, registers_state : 2, fastmap_accurate : 1, no_sub : 1, not_bol : 1,
      not_eol : 1, newline_anchor : 1;
} regex;

typedef struct subject {
  const char *text;
  int size;
  bool not_bol, not_eol;
} subject;

/* A character as it is compared: translated, and in upper case if case is ignored. */
wint_t __pw_regex_canonical(const regex *of, wint_t c);
/* Sets the program and the groups from the syntax and the translation. Gives 0 or the error. */
int __pw_regex_compile(regex *made, const char *pattern, size_t size);
/* Tries each place from `first` to `last`, which may lie before it. Gives the place or -1. `slots`
 * get the start and the end of the match and of each group, or -1. */
int __pw_regex_search(const regex *with, const subject *in, int first, int last, int *slots);

#endif
