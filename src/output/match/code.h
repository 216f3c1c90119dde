/* A model compiled to a recursive transition network: code for a machine that reads a page. Choices
 * become tests of single atoms, and shared or recursive parts become procedures. */
#ifndef PW_OUTPUT_MATCH_CODE_H
#define PW_OUTPUT_MATCH_CODE_H

#include "base/vector.h"
#include "page/model.h"

typedef enum pw_match_op {
  PW_MATCH_TEXT,    /* the bytes of `node` */
  PW_MATCH_ANY,     /* any bytes, for the unknown `node` */
  PW_MATCH_ESCAPED, /* any but < and > */
  PW_MATCH_INTEGER,
  PW_MATCH_FLOAT,
  PW_MATCH_ONE,    /* true, as it is printed */
  PW_MATCH_ARRAY,  /* the word */
  PW_MATCH_EITHER, /* go on, or to `target` */
  PW_MATCH_TEST,   /* go on if `atom` comes out as `holds`, else to `target` */
  PW_MATCH_JUMP,
  PW_MATCH_FORGET, /* the atoms that are local to the group `node` */
  PW_MATCH_CALL,
  PW_MATCH_RETURN,
  PW_MATCH_END
} pw_match_op;

typedef struct pw_match_instruction {
  uint8_t op;
  bool holds;
  bool opens_parts; /* of an EITHER: going on only tries the parts of an unknown */
  bool is_join;     /* it can be reached from more than one instruction */
  uint32_t target;
  union {
    const pw_page_node *node;
    uint32_t atom; /* a position in `atoms` */
  };
} pw_match_instruction;

/* It starts at instruction 0, and borrows from the model. */
typedef struct pw_match_code {
  PW_VECTOR(pw_match_instruction) instructions;
  PW_VECTOR(const pw_page_condition *) atoms;
  bool has_parts;
} pw_match_code;

/* Fills in zeroed code. It recurses as deep as choices nest. */
void pw_match_compile(const pw_page_model *model, pw_match_code *code);
void pw_match_code_free(pw_match_code *code);

#endif
