/* Binds a call's arguments, its actual parameters, to the function's signature: reads each as C,
 * and checks its type. */
#ifndef PW_LANG_C_ENTRY_BINDING_H
#define PW_LANG_C_ENTRY_BINDING_H

#include "explore/call/call.h"
#include "lang/c/signature/signature.h"

typedef enum pw_c_actual_kind {
  PW_C_ACTUAL_ARRAY,   /* a declared input with dimensions */
  PW_C_ACTUAL_SCALAR,  /* one without */
  PW_C_ACTUAL_INTEGER, /* an expression in n, true or false */
  PW_C_ACTUAL_REAL,
  PW_C_ACTUAL_STRING,
  PW_C_ACTUAL_NULL,
  PW_C_ACTUAL_FUNCTION, /* the argument's text is its name */
  PW_C_ACTUAL_SOURCE    /* any other C, which takes a wrapper */
} pw_c_actual_kind;

typedef struct pw_c_actual {
  pw_c_actual_kind kind;
  const pw_argument *argument;
  const pw_expression *integer;
  double real;
  const char *bytes; /* of a string, and `size` of them before its NUL */
  size_t size;
} pw_c_actual;

/* A call whose arguments fit the signature. It borrows the call, and lives in its arena. */
typedef struct pw_c_binding {
  const pw_call *call;
  pw_c_signature signature;
  pw_c_actual *actuals; /* one for each argument */
} pw_c_binding;

bool pw_c_is_identifier(const char *text);
/* An identifier, or several with "::" between them. */
bool pw_c_is_function_name(const char *text);
/* Whether the argument can only be the name of a function. */
bool pw_c_names_function(const pw_argument *argument);
bool pw_c_is_file(const pw_argument *argument);

/* The error shows the signature and its line. Function names are looked up in `module`. */
bool pw_c_bind_call(pw_call *call, const pw_c_signature *signature, LLVMModuleRef module,
                    pw_c_binding *binding, pw_error *error);
bool pw_c_binding_needs_wrapper(const pw_c_binding *binding);
/* Fails if, at this size, an integer argument is too large for its parameter. */
bool pw_c_binding_check_size(const pw_c_binding *binding, uint64_t size, pw_error *error);

#endif
