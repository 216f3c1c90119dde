/* SSA destruction: the phis of a block become a parallel copy on each edge that leads to it. */
#ifndef PW_LANG_C_LOWER_PHIS_H
#define PW_LANG_C_LOWER_PHIS_H

#include "lang/c/lower/emit/lowering.h"

/* Gives the phis of `to` their values for the edge. */
void pw_c_emit_phi_moves(pw_c_lowering *lowering, LLVMBasicBlockRef from, LLVMBasicBlockRef to);

#endif
