/* The program for a backtracking matcher, and its compiler. As in PCRE, a group with counts is
 * written out that many times. */
#ifndef PW_REGEX_PROGRAM_H
#define PW_REGEX_PROGRAM_H

#include "base/vector.h"
#include "regex/syntax/tree.h"

typedef enum pw_regex_op {
  PW_REGEX_OP_CHARACTER,
  PW_REGEX_OP_REPEAT, /* of the node's child, which is one character */
  PW_REGEX_OP_GRAPHEME,
  PW_REGEX_OP_ANCHOR,
  PW_REGEX_OP_REFERENCE,
  PW_REGEX_OP_IS_SET,
  PW_REGEX_OP_TRY_NEXT, /* go on, and if that fails go to the target */
  PW_REGEX_OP_TRY_JUMP, /* the other way round */
  PW_REGEX_OP_JUMP,
  PW_REGEX_OP_SAVE,       /* the register takes the position */
  PW_REGEX_OP_CLOSE,      /* the node's group is the text from the register's position to here */
  PW_REGEX_OP_RESTORE,    /* go back to the register's position */
  PW_REGEX_OP_IS_AT,      /* fail unless the position is the register's */
  PW_REGEX_OP_JUMP_IF_AT, /* an iteration that matched nothing is the last */
  PW_REGEX_OP_BACK,       /* by the length of the node, longest first */
  PW_REGEX_OP_MARK,       /* the register takes the number of choices that are open */
  PW_REGEX_OP_CUT,        /* forget the choices that were opened since */
  PW_REGEX_OP_CALL,
  PW_REGEX_OP_VERB,
  PW_REGEX_OP_PASS, /* marks the end of a repeat of a type that is not one character, for follow.h
                     */
  PW_REGEX_OP_FAIL,
  PW_REGEX_OP_MATCH
} pw_regex_op;

typedef struct pw_regex_instruction {
  pw_regex_op op;
  uint32_t target; /* an instruction */
  uint32_t slot;   /* a register */
  /* The counts of a repeat, or the lengths of a lookbehind. For a cut, the groups whose text PCRE
   * fails to restore if it later goes back past it. */
  uint32_t least, most;
  pw_regex_greed greed;
  pw_regex_set *set;
  pw_regex_set *needed; /* in its place, for the first `least` characters of a repeat */
  const pw_regex_node *node;
} pw_regex_instruction;

/* Registers 2n and 2n + 1 are the start and the end of group n. */
typedef struct pw_regex_program {
  PW_VECTOR(pw_regex_instruction) code; /* which the program owns */
  uint32_t register_count;
} pw_regex_program;

/* Borrows the tree. Returns NULL, or a phrase for what it does not understand. */
const char *pw_regex_program_compile(const pw_regex_syntax *syntax, pw_regex_program *program);

#endif
