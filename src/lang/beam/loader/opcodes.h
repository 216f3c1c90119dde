/* The opcodes of a .beam file, and how each is translated. emit.h explains the signatures. */
#ifndef PW_LANG_BEAM_LOADER_OPCODES_H
#define PW_LANG_BEAM_LOADER_OPCODES_H

#include "lang/beam/code/operation.h"
#include "lang/beam/loader/state.h"

typedef struct pw_beam_opcode pw_beam_opcode;
typedef void pw_beam_rewriter(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                              const pw_beam_operand *operands);

/* Without a rewriter, the operation is emitted with the same operands. With neither, the
 * instruction is dropped. */
struct pw_beam_opcode {
  const char *name, *signature;
  pw_beam_operation operation;
  pw_beam_rewriter *rewrite;
  unsigned detail; /* for the rewriter */
};

enum { PW_BEAM_OPCODE_END = 3, PW_BEAM_OPCODES = 192 };
/* An instruction that only OTP 22 and earlier emit has no name. */
extern const pw_beam_opcode pw_beam_opcodes[PW_BEAM_OPCODES];

#endif
