/* A function's parameters as its source declares them, as far as debug information tells. */
#ifndef PW_LANG_C_SIGNATURE_SIGNATURE_H
#define PW_LANG_C_SIGNATURE_SIGNATURE_H

#include "base/memory.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

typedef enum pw_c_class {
  PW_C_CLASS_UNKNOWN, /* there is no debug information */
  PW_C_CLASS_VOID,
  PW_C_CLASS_BOOL,
  PW_C_CLASS_INTEGER,
  PW_C_CLASS_FLOAT,
  PW_C_CLASS_POINTER,
  PW_C_CLASS_FUNCTION,
  PW_C_CLASS_OTHER /* a structure, union, vector or complex number */
} pw_c_class;

/* A type without its typedefs and qualifiers. */
typedef struct pw_c_canonical_type {
  pw_c_class class;
  size_t size;
  const char *name; /* of an integer, float or bool: "unsigned int" */
} pw_c_canonical_type;

typedef struct pw_c_parameter {
  const char *name;    /* made up, if the bitcode has none */
  const char *text;    /* "const char *name" */
  LLVMValueRef type;   /* in debug information, or NULL */
  LLVMValueRef member; /* likewise, if it stands for a member of a structure */
  pw_c_canonical_type canonical;
  /* What a pointer points to. Arrays, and structures whose members are all alike, are looked into,
   * and then `is_grouped` is set. */
  pw_c_canonical_type element;
  pw_c_canonical_type row_element; /* of a pointer to pointers to numbers; else unknown */
  bool is_grouped;
  bool is_flat;      /* what it points to holds no pointers */
  bool is_reference; /* the rest then describes what it refers to */
  /* Of a standard string, vector or view: its type in C++. It passes for a pointer to its elements.
   */
  const char *container;
} pw_c_parameter;

typedef struct pw_c_signature {
  const char *text;  /* "sort(int *a, int n)" */
  const char *place; /* "file:line", or just the file */
  pw_c_parameter *parameters;
  size_t count;
  bool is_variadic;
  LLVMTypeRef result_in_memory; /* if the IR has a first, hidden parameter that points to this */
} pw_c_signature;

/* The signature lives in the arena. `name` and `file` are used in its text and place. */
pw_c_signature pw_c_signature_read(pw_arena *arena, LLVMValueRef function, const char *name,
                                   const char *file);

#endif
