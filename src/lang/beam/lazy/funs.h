/* Synthesised funs. Each is an uninterpreted function: a table from the arguments that the
 * program has passed to lazy results. */
#ifndef PW_LANG_BEAM_LAZY_FUNS_H
#define PW_LANG_BEAM_LAZY_FUNS_H

#include "lang/beam/lazy/state.h"

/* For a value that can only be a fun: the seed's own, or a synthesised one. */
pw_beam_value pw_beam_force_fun(pw_beam *beam, pw_beam_lazy *lazy);
/* A table whose results are given beforehand: each call with new arguments gets the next element of
 * `script`, a tuple of ground values, and then the first again. The funs of one input need
 * different numbers. */
pw_beam_value pw_beam_fun_new_scripted(pw_arena *heap, uint32_t arity, pw_beam_value script,
                                       uint32_t number);
/* PW_BEAM_NO_VALUE for any other fun. */
pw_beam_value pw_beam_fun_script(pw_beam_value fun);
/* Once the path has ended: the form of a native fun that helper/helper.h describes. */
pw_beam_value pw_beam_witness_of_fun(pw_beam *beam, pw_beam_value fun);
/* Notes that the program has found two funs to differ. Funs that are written alike are equal on the
 * real VM, so two tables must then be written differently. */
void pw_beam_lazy_tell_funs_apart(pw_beam *beam, pw_beam_value a, pw_beam_value b);

#endif
