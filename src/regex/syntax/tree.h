/* The syntax tree of a regular expression. Flags are gone from it: they have gone into its sets,
 * anchors and repeats. */
#ifndef PW_REGEX_SYNTAX_TREE_H
#define PW_REGEX_SYNTAX_TREE_H

#include "regex/set/options.h"
#include "regex/set/set.h"

#define PW_REGEX_UNBOUNDED UINT32_MAX

typedef enum pw_regex_kind {
  PW_REGEX_CHARACTER, /* a member of `set` */
  PW_REGEX_GRAPHEME,  /* \X */
  PW_REGEX_ANCHOR,
  PW_REGEX_SEQUENCE,    /* each child in turn */
  PW_REGEX_ALTERNATION, /* one of the children, which are sequences */
  PW_REGEX_REPEAT,      /* the child, from `least` to `most` times */
  PW_REGEX_CAPTURE,     /* the child, as `group` */
  PW_REGEX_ATOMIC,      /* the first way in which the child matches */
  PW_REGEX_LOOKAHEAD,   /* this and the next have an alternation as their child */
  PW_REGEX_LOOKBEHIND,
  PW_REGEX_REFERENCE,   /* the text of the first of `groups` that is set */
  PW_REGEX_IS_SET,      /* the test that one of `groups` is set */
  PW_REGEX_CONDITIONAL, /* the children are a test, and a sequence for each outcome */
  PW_REGEX_CALL,        /* the pattern of the first of `groups` */
  PW_REGEX_KEEP,        /* \K */
  PW_REGEX_PRUNE,
  PW_REGEX_SKIP
} pw_regex_kind;

typedef enum pw_regex_anchor {
  PW_REGEX_AT_SUBJECT_START, /* \A */
  PW_REGEX_AT_OFFSET,        /* \G */
  PW_REGEX_AT_START,         /* ^ */
  PW_REGEX_AT_LINE_START,    /* ^ with MULTILINE */
  PW_REGEX_AT_SUBJECT_END,   /* \z */
  PW_REGEX_AT_LAST_LINE_END, /* \Z */
  PW_REGEX_AT_END,           /* $, which allows a last newline */
  PW_REGEX_AT_VERY_END,      /* $ with DOLLAR_ENDONLY */
  PW_REGEX_AT_LINE_END,      /* $ with MULTILINE */
  PW_REGEX_AT_BOUNDARY,      /* \b */
  PW_REGEX_AT_NO_BOUNDARY,   /* \B */
  PW_REGEX_AT_NO_NEWLINE, /* what a dot starts with, where a newline is only CR and LF together */
  PW_REGEX_AT_NOWHERE     /* (*FAIL), and the test DEFINE */
} pw_regex_anchor;

typedef enum pw_regex_greed { PW_REGEX_GREEDY, PW_REGEX_LAZY, PW_REGEX_POSSESSIVE } pw_regex_greed;

typedef struct pw_regex_node {
  pw_regex_kind kind;
  struct pw_regex_node *child, *next; /* its first child, and its parent's next */
  pw_regex_set *set;
  pw_regex_set *without_locale; /* of \w, \W, \s and \S in UTF-8 without UCP; otherwise NULL */
  bool is_literal;              /* a character that is written as such */
  bool is_dot;                  /* a dot or \N */
  char type;        /* the letter of \S, \N, \R and the like, for which a dot may stand; or 0 */
  bool is_negated;  /* a lookahead or lookbehind */
  bool is_caseless; /* a reference */
  pw_regex_anchor anchor;
  uint32_t least, most;
  pw_regex_greed greed;
  uint32_t group;
  const char *name; /* of the groups, if they were given by it */
  const uint32_t *groups;
  size_t group_count;
} pw_regex_node;

typedef struct pw_regex_name {
  const char *text;
  uint32_t group;
  struct pw_regex_name *next;
} pw_regex_name;

typedef struct pw_regex_syntax {
  pw_regex_options options; /* with what the start of the pattern sets, such as (*UTF) */
  pw_regex_node *root;      /* an alternation */
  uint32_t group_count;     /* with group 0, which is the whole match */
  pw_regex_name *names;     /* in the order of the pattern */
  unsigned kinds;           /* a bit for each kind of node that it has */
  bool spells_newline;      /* CR or LF is among its literals */
} pw_regex_syntax;

static inline bool pw_regex_syntax_has(const pw_regex_syntax *syntax, pw_regex_kind kind) {
  return syntax->kinds >> kind & 1;
}

#endif
