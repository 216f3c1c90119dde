/* The inputs of the calls under test, as the target sees them. Specs, seeds and witnesses have the
 * forms that host/helper.h describes. */
#ifndef PW_LANG_BEAM_SESSION_ENTRY_H
#define PW_LANG_BEAM_SESSION_ENTRY_H

#include "lang/beam/loader/program.h"

enum {
  PW_BEAM_MAX_INPUT_CELLS = 1 << 17, /* the longest list that an input can be */
  PW_BEAM_MAX_INPUT_ARITY =
      20 /* Erlang's shell and Elixir's evaluator cannot write a fun of more */
};

typedef struct pw_beam_entry_request {
  uint32_t arity;
  pw_beam_value spec;         /* or PW_BEAM_NO_VALUE */
  const pw_beam_value *seeds; /* one for each argument, or NULL */
  const bool *pinned;         /* likewise */
  bool any_term;
  const char *name; /* for warnings, such as a seed outside its spec */
} pw_beam_entry_request;

/* What is known of one function's inputs. It never changes, so all machines share it. */
typedef struct pw_beam_entry_inputs pw_beam_entry_inputs;

/* ---- Setting up. The values must last as long as the arena, which owns the results. ---- */

const pw_beam_entry_inputs *pw_beam_entry_new(pw_arena *arena, pw_beam_atoms *atoms,
                                              const pw_beam_entry_request *request,
                                              pw_ledger *ledger);
/* Makes each call of the function return any element of the list. */
void pw_beam_entry_stub(pw_arena *arena, pw_beam_program *program, pw_beam_mfa function,
                        pw_beam_value values);
/* Makes the function run on concrete arguments, without forking. */
void pw_beam_entry_concrete(pw_arena *arena, pw_beam_program *program, pw_beam_mfa function);

/* ---- On a path, from its body ---- */

void pw_beam_entry_arguments(pw_beam *beam, const pw_beam_entry_inputs *entry,
                             pw_beam_value *arguments);
/* Whether the spec allows this result for those arguments. True without a spec. */
bool pw_beam_entry_allows(pw_beam *beam, const pw_beam_entry_inputs *entry, pw_beam_value result);

/* For a path that is about to fail: keeps only the inputs whose strings are valid UTF-8. */
void pw_beam_entry_keep_text_valid(pw_beam *beam);

/* ---- Once the path has ended. These ask no questions, and never leave by longjmp. ---- */

/* Any value of the path, for the input that pw_path_value gives, with all that is undecided made as
 * simple as it can be. It holds nothing lazy or symbolic, and no native fun. */
pw_beam_value pw_beam_witness(pw_beam *beam, pw_beam_value value);
/* What stubs have returned, in order, as witnesses: [{{Module, Name, Arity}, Value}]. */
pw_beam_value pw_beam_entry_stub_answers(pw_beam *beam);
/* The size of the arguments' shape, for pw_outcome.cells. */
uint32_t pw_beam_entry_cells(pw_beam *beam);

#endif
