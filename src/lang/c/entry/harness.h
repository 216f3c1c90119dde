/* From the user's files and call to one pruned module with an entry, whichever way the program
 * takes its inputs. */
#ifndef PW_LANG_C_ENTRY_HARNESS_H
#define PW_LANG_C_ENTRY_HARNESS_H

#include "lang/c/entry/binding.h"
#include "lang/c/entry/files.h"
#include "lang/c/entry/lengths.h"
#include "lang/c/entry/options.h"
#include "lang/c/entry/variables.h"
#include "lang/c/load/link.h"

/* How many a main is given at most, if it uses any. */
enum { PW_C_MOST_ARGUMENTS = 2 };

typedef enum pw_c_harness_kind {
  PW_C_HARNESS_CALL,
  PW_C_HARNESS_FUZZER,
  PW_C_HARNESS_MAIN
} pw_c_harness_kind;

typedef struct pw_c_harness {
  const pw_target_request *request;
  const char *compile_commands;   /* or NULL */
  const pw_strings *file_options; /* the values of --file, while it is opened */
  pw_arena arena;
  pw_c_units units;
  pw_c_linked linked;
  pw_c_harness_kind kind;
  const char *function; /* the user's */
  const char *symbol;   /* its name for the linker, once it is chosen among any overloads */
  const char *shown;    /* the call as understood, which can be given again */
  pw_text wrapper;      /* C that follows the function's file, if the call needs any */
  pw_call call;         /* what the entry calls: the function, the wrapper, or a part of the libc */
  pw_c_binding binding;
  pw_c_varying varying; /* empty unless the call was a name alone */
  pw_c_lengths lengths;
  pw_c_variables variables;
  pw_missing_symbols missing;
  pw_c_files files;
  bool uses_size;       /* a larger n gives other inputs */
  bool has_initializer; /* LLVMFuzzerInitialize */
  bool has_streams;     /* it can ask for inputs while it runs */
  bool reads_stdin, takes_arguments;
} pw_c_harness;

/* Borrows the request, and may lower its size if that is the default. Either way the caller frees
 * the harness. */
bool pw_c_harness_open(pw_target_request *request, const pw_c_options *options,
                       pw_c_harness *harness, pw_error *error);
void pw_c_harness_free(pw_c_harness *harness);

#endif
