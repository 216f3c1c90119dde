/* Joins the user's files, and what they need of the libc, into one module. */
#ifndef PW_LANG_C_LOAD_LINK_H
#define PW_LANG_C_LOAD_LINK_H

#include "lang/c/load/compile.h"

typedef struct pw_c_linked {
  LLVMContextRef context;
  LLVMModuleRef module;
  const char *function;   /* the one that is called */
  pw_c_unit *callee_unit; /* the file that defines it */
  bool has_duplicates;    /* several of the files define main, or some other name */
  bool makes_objects;     /* as pw_c_makes_objects */
} pw_c_linked;

typedef struct pw_c_goal {
  /* The first of these that is defined is the one to be called, and it is an error if none is. */
  pw_c_words functions;
  pw_c_words helpers; /* functions of the libc that the entry may call */
} pw_c_goal;

/* Compiles and links the units that are needed, and marks those that it took. Either way the caller
 * frees `linked`. */
bool pw_c_link(const pw_c_compiler *compiler, pw_c_units *units, const pw_c_goal *goal,
               pw_c_linked *linked, pw_error *error);
void pw_c_linked_free(pw_c_linked *linked);

#endif
