/* The files of a program, each with its own flags: those named, and those of --compile-commands. */
#ifndef PW_LANG_C_LOAD_UNITS_H
#define PW_LANG_C_LOAD_UNITS_H

#include "explore/target/target.h"
#include "lang/c/load/flags.h"
#include "lang/c/project/symbol_table.h"

typedef struct pw_c_unit {
  const char *path;
  pw_c_flags flags;       /* of its compile command */
  const char *extra_flag; /* only of a variant of another unit */
  bool is_optional;       /* not named by the user, and so linked only if something needs it */
  bool is_repeated;       /* it has another compile command, with other flags */
  bool is_thorough;       /* it is to keep all that the call names, even what its text does not */
  bool is_asked_for;      /* it is about to be compiled */

  /* Set by the compiler. */
  bool is_compiled;
  bool has_types; /* in its debug information */
  pw_text bitcode;
  pw_error *failure; /* in place of that */

  /* Set by the linker. */
  pw_c_symbol_table symbols;
  LLVMModuleRef module;      /* once it is parsed, and until it is linked; its context owns it */
  struct pw_c_unit *inlined; /* a variant that has the bodies of its C99 inline functions */
  bool is_linked, links_inlined;
  pw_c_words hidden; /* names that another unit defines too, and that this keeps for itself */
} pw_c_unit;

typedef PW_VECTOR(pw_c_unit *) pw_c_unit_list;

/* Zeroed is empty. It owns all that its units hold. */
typedef struct pw_c_units {
  pw_arena arena;
  pw_c_unit *items; /* the named files come first */
  size_t count, capacity;
} pw_c_units;

/* Either way the caller frees the units. No compile command is ever run. */
bool pw_c_units_read(const pw_target_request *request, const char *compile_commands,
                     pw_c_units *units, pw_error *error);
void pw_c_units_free(pw_c_units *units);

/* An optional unit with the same file and one more flag, not yet compiled. */
pw_c_unit *pw_c_unit_new_variant(const pw_c_unit *unit, const char *flag);
void pw_c_unit_free_variant(pw_c_unit *variant);
/* Makes it as it was before it was compiled. */
void pw_c_unit_forget_bitcode(pw_c_unit *unit);
/* Adds the content of its bitcode to a key of the cache. */
void pw_c_unit_add_to_key(const pw_c_unit *unit, pw_text *key);

#endif
