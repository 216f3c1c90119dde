/* The helper: one real Erlang VM, which runs runtime/beam for us. It compiles sources, reads seeds
 * and specs, runs pure functions that the interpreter lacks, prints values and confirms findings.
 *
 * Any thread may ask; requests are served one at a time. Values that cross hold nothing lazy or
 * symbolic. The VM ends with this process.
 *
 * ---- Specs ----
 *
 * A spec arrives closed, with remote types, records, structs, parameters and `when` resolved:
 *
 *   Spec = {Clauses | none, Table, [Type]}  the last are the declared types of the seeds' structs
 *   Clauses = [{[Type], Type}, ...]         each one's arguments and result
 *   Table = a tuple of types, which {ref, I} indexes from 0. Only through it can a type recur.
 *   Type = any | none | float | atom | nil | tuple | pid | port | reference
 *        | term                             a well-formed term: the table's first type
 *        | {module, Atom}                   any atom; this one names a module that exists
 *        | {exactly, Map, [Field]}          that map, whose keys are those of the fields
 *        | {opaque, Type}
 *        | {integer, Low, High}             an open end is the atom `none`
 *        | {atom, Atom}
 *        | {list, Element, End}             at least one cell; End is `nil` for a proper list
 *        | {tuple, [Type] | any | term}
 *        | {map, [{required | optional, Key, Value}]}   no other keys; the first that fits rules
 *        | {bits, Base, Unit}               Base + K * Unit bits; binary() is {bits, 0, 8}
 *        | {bits, 0, 8, utf8}               valid text
 *        | {'fun', [Type] | any, Result}
 *        | {union, [Type]}                  in the order written; may nest
 *        | {ref, I}
 *        | {like, N}                        only in the table: the type of the Nth argument's seed
 *
 * So list(T) is {union, [nil, {list, T, nil}]}, and map() is {map, [{optional, any, any}]} or,
 * in an input, the table's second type. A type that cannot be read allows any term, which is stated
 * as an assumption.
 *
 * ---- Witnesses ----
 *
 * A value to be printed or replayed may hold, at any depth, in place of a synthesised fun:
 *
 *   {'$pathwise_fun', Arity, [{Arguments, Result}], Default}     in the order of the first calls
 *   '$pathwise_default'                                          a result that is the default
 *   {'$pathwise_calls', [{Position, Arguments}], Result}         a result, after calling these
 * arguments
 *   {'$pathwise_marked', Number, Default}                        a default that makes its fun
 * unique
 *
 * and in place of a seed's fun, pid, port or reference, which only the real VM can make:
 *
 *   {'$pathwise_source', Text}     Text is a binary: an expression in the target's language
 *
 * Seeds arrive with the second form for everything but funs such as fun lists:sum/1, which are
 * ordinary values. There it has a third element: {'fun', Arity}, pid, port or reference. The
 * helper accepts both lengths. A pid or reference of the interpreter's prints as self() or
 * make_ref(). */
#ifndef PW_LANG_BEAM_HELPER_HELPER_H
#define PW_LANG_BEAM_HELPER_HELPER_H

#include "base/budget.h"
#include "base/diagnostic.h"
#include "lang/beam/value/atoms.h"

typedef struct pw_beam_helper pw_beam_helper;

/* Starts `erl`. The atoms must outlive the helper. NULL on failure. */
pw_beam_helper *pw_beam_helper_start(pw_beam_atoms *atoms, pw_error *error);
void pw_beam_helper_free(pw_beam_helper *helper);
/* A temporary folder that lasts as long as the helper. */
const char *pw_beam_helper_folder(const pw_beam_helper *helper);

/* Sends {Request, Argument} to pathwise_helper:serve/2, and builds the reply in `heap`. False if
 * the helper refused, crashed or was still busy when the budget ended. In the last two cases the
 * next request starts a new VM, and opens the same code in it. */
bool pw_beam_helper_ask(pw_beam_helper *helper, const char *request, pw_beam_value argument,
                        const pw_budget *budget, pw_arena *heap, pw_beam_value *reply,
                        pw_error *error);

/* Runs a pure function on a list of arguments, for a few seconds at most; equal calls are answered
 * from a cache. `*outcome` is {ok, Result}, or {Class, Reason} with error, throw or exit. */
bool pw_beam_helper_apply(pw_beam_helper *helper, pw_beam_value module, pw_beam_value function,
                          pw_beam_value arguments, pw_arena *heap, pw_beam_value *outcome,
                          pw_error *error);

/* The application environment that the target runs with, as [{Application, [{Key, Value}]}]: the
 * defaults of the applications that are loaded, under the project's configuration. It lives as
 * long as the helper. */
pw_beam_value pw_beam_helper_environment(pw_beam_helper *helper);

#endif
