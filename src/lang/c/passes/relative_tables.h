/* Undoes LLVM's relative lookup tables. An optimiser turns a table of pointers into one of 32-bit
 * distances from the table, and objects lie further apart than that in the interpreter. */
#ifndef PW_LANG_C_PASSES_RELATIVE_TABLES_H
#define PW_LANG_C_PASSES_RELATIVE_TABLES_H

#include <llvm-c/Types.h>

/* Has each call of llvm.load.relative read a table of pointers again. */
void pw_c_restore_relative_tables(LLVMModuleRef module);

#endif
