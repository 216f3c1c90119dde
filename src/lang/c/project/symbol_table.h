/* The symbols of one module, and which of them each refers to: all that choosing files to link
 * needs. It is plain bytes, so the cache can give it without the module being parsed. */
#ifndef PW_LANG_C_PROJECT_SYMBOL_TABLE_H
#define PW_LANG_C_PROJECT_SYMBOL_TABLE_H

#include "base/text.h"

#include <llvm-c/Types.h>
#include <stdint.h>

typedef enum pw_c_linkage {
  PW_C_DECLARED,
  PW_C_DECLARED_WEAK, /* null if nothing defines it */
  PW_C_INTERNAL,      /* static; or main, of which each file may have its own */
  PW_C_YIELDING,      /* weak or tentative: a strong definition would mean something else */
  PW_C_SHARED,        /* inline or a template, of which any copy will do */
  PW_C_STRONG
} pw_c_linkage;

typedef struct pw_c_symbol {
  uint32_t name;                   /* an offset in the table's names */
  uint32_t first_used, used_count; /* a range of its uses */
  uint8_t linkage;
  bool is_function;
  bool is_root; /* it is a list of what the system runs, or lies in a section that may be one */
} pw_c_symbol;

/* Zeroed is empty. The rest points into `bytes`. */
typedef struct pw_c_symbol_table {
  pw_text bytes;
  const pw_c_symbol *symbols;
  size_t count;
  const uint32_t *uses; /* places in `symbols` */
  const char *names;
  bool has_main, has_constructors;
} pw_c_symbol_table;

void pw_c_symbol_table_make(pw_c_symbol_table *table, LLVMModuleRef module, bool has_constructors);
/* Sets the rest of a table that has only the bytes of another. */
void pw_c_symbol_table_open(pw_c_symbol_table *table);
void pw_c_symbol_table_free(pw_c_symbol_table *table);

static inline const char *pw_c_symbol_table_name(const pw_c_symbol_table *table, size_t place) {
  return table->names + table->symbols[place].name;
}

#endif
