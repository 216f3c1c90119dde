/* The names that loading gives to generated functions, and that the later stages look for. */
#ifndef PW_LANG_C_ABI_NAMES_H
#define PW_LANG_C_ABI_NAMES_H

/* `void __pw_entry(void **inputs, long n)` runs any constructors and makes the call. inputs[k]
 * points to an object of exactly the size of the k-th declared input, with one more NUL byte if it
 * is `terminated`. */
#define PW_C_ENTRY "__pw_entry"

/* The function that is compiled for a call whose arguments need C; see entry/wrapper.h. */
#define PW_C_WRAPPER "__pw_call"
/* The start of the names of the libc's functions that build lists and the like for it. */
#define PW_C_BUILDER "__pw_build_"

/* Functions of the libc for the entry to call: `void (void (*destructor)(void))` has one run at
 * exit, and `void (int status)` runs all that is to. Each is linked only if there is any such. */
#define PW_C_ADD_DESTRUCTOR "__pw_add_destructor"
#define PW_C_FINISH "__pw_finish"

/* libFuzzer's hook for a mutator of the user's own, which only a fuzzing build calls. */
#define PW_C_MUTATOR "LLVMFuzzerCustomMutator"

/* The string attribute on functions of the libc. Places and profiles look past their frames. */
#define PW_C_LIBRARY_ATTRIBUTE "pathwise-library"

#endif
