#include "lang/beam/session/real_run.h"

#include "base/os/files.h"
#include "base/tunables.h"
#include "lang/beam/session/declared.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pw_budget with_grace(const pw_budget *budget, double seconds) {
  pw_budget longer = *budget;
  longer.deadline = pw_budget_now() + seconds + PW_TUNED(beam_replay_grace);
  return longer;
}

/* {Module, Name, Arguments} */
static pw_beam_value concrete_call(const pw_beam_session *session, const pw_inputs *inputs,
                                   pw_arena *heap) {
  const pw_beam_session_entry *entry = &session->entries.items[0];
  pw_beam_value arguments[PW_BEAM_MAX_ARITY];
  memcpy(arguments, entry->seeds, entry->function.arity * sizeof *arguments);
  pw_beam_declared_fill(session, inputs, NULL, heap, arguments);
  return PW_BEAM_TUPLE(heap, entry->function.module, entry->function.name,
                       pw_beam_new_list(heap, arguments, entry->function.arity, PW_BEAM_NIL));
}

bool pw_beam_real_run_measure(const pw_beam_session *session, const pw_inputs *inputs,
                              const pw_budget *budget, pw_outcome *outcome, pw_error *error) {
  pw_arena heap = {0};
  double seconds = pw_budget_left(budget);
  pw_budget extended = with_grace(budget, seconds);
  pw_beam_value reply,
      asked = PW_BEAM_TUPLE(&heap, concrete_call(session, inputs, &heap), session->counted,
                            pw_beam_new_float(&heap, PW_MIN(seconds, 1e6)));
  bool ran = pw_beam_helper_ask(session->helper, "measure", asked, &extended, &heap, &reply, error);
  *outcome = (pw_outcome){.end = PW_END_RETURNED};
  if (ran && pw_beam_is_small(pw_beam_element(reply, 1))) {
    outcome->cost = (uint64_t)pw_beam_small_number(pw_beam_element(reply, 1));
  } else if (ran) {
    while (outcome->end < PW_END_EFFORT &&
           !pw_beam_is_atom_named(session->atoms, pw_beam_element(reply, 0),
                                  pw_end_name(outcome->end)))
      outcome->end++;
    snprintf(outcome->message, sizeof outcome->message, "%s",
             pw_beam_binary_string(&heap, pw_beam_element(reply, 1)));
  }
  pw_arena_free(&heap);
  return ran;
}

double pw_beam_real_run_time(const pw_beam_session *session, const pw_inputs *inputs,
                             const pw_budget *budget) {
  pw_arena heap = {0};
  double seconds = PW_MIN(pw_budget_left(budget), 1e6);
  pw_budget extended = with_grace(budget, seconds);
  pw_beam_value reply, asked = PW_BEAM_TUPLE(&heap, concrete_call(session, inputs, &heap),
                                             pw_beam_new_float(&heap, seconds));
  bool has_returned = pw_beam_helper_ask(session->helper, "time", asked, &extended, &heap, &reply,
                                         &(pw_error){0}) &&
                      pw_beam_is_small(reply);
  pw_arena_free(&heap);
  return has_returned ? (double)pw_beam_small_number(reply) / 1e9 : -1;
}

static pw_beam_value replay_of(pw_arena *heap, const pw_witness *witness) {
  return pw_beam_new_bits(heap, witness->replay.bytes, 8 * witness->replay.size);
}

static void confirm(const pw_beam_session *session, pw_witness *witness, const pw_budget *budget,
                    double seconds) {
  pw_arena heap = {0};
  pw_budget extended = with_grace(budget, seconds);
  pw_beam_value reply,
      asked = PW_BEAM_TUPLE(&heap, replay_of(&heap, witness), pw_beam_new_float(&heap, seconds));
  pw_error error;
  bool ran =
      pw_beam_helper_ask(session->helper, "confirm", asked, &extended, &heap, &reply, &error);
  witness->finding.verdict = PW_VERDICT_UNDECIDED;
  if (ran && pw_beam_is_atom_named(session->atoms, pw_beam_element(reply, 0), "confirmed"))
    witness->finding.verdict = PW_VERDICT_CONFIRMED;
  if (ran && pw_beam_is_atom_named(session->atoms, pw_beam_element(reply, 0), "refuted"))
    witness->finding.verdict = PW_VERDICT_REFUTED;
  *(witness->finding.verdict == PW_VERDICT_CONFIRMED ? &witness->finding.message
                                                     : &witness->finding.observed) =
      ran ? pw_beam_binary_string(&witness->arena, pw_beam_element(reply, 1))
          : pw_witness_keep(witness, error.message);
  pw_arena_free(&heap);
}

void pw_beam_real_run_confirm(const pw_beam_session *session, pw_witness *const *witnesses,
                              size_t count, const pw_budget *budget) {
  for (size_t i = 0; i < count && pw_budget_left(budget) > 0; i++) {
    /* Each replay but the last gets half of the time that is left, in case it hangs. */
    double share = pw_budget_left(budget) / (i + 1 < count ? 2 : 1);
    if (witnesses[i]->replay.size)
      confirm(session, witnesses[i], budget, PW_MIN(share, PW_TUNED(beam_replay_seconds)));
  }
}

/* The helper answers with [{Name, Bytes}]. */
static bool write_files(const pw_beam_session *session, const char *request, pw_beam_value subject,
                        const char *folder, pw_arena *heap, pw_error *error) {
  char *real = realpath(folder, NULL);
  if (!real) return pw_error_set(error, "%s: %s", folder, strerror(errno));
  pw_beam_value files, asked = PW_BEAM_TUPLE(heap, subject, pw_beam_binary_of_string(heap, real));
  free(real);
  pw_budget budget = pw_budget_start(PW_TUNED(beam_write_seconds), 0);
  if (!pw_beam_helper_ask(session->helper, request, asked, &budget, heap, &files, error))
    return false;
  PW_BEAM_EACH (file, files) {
    const char *name = pw_beam_binary_string(heap, pw_beam_element(file->head, 0));
    size_t size;
    const uint8_t *bytes = pw_beam_binary_bytes(pw_beam_element(file->head, 1), &size);
    if (!pw_files_write(pw_arena_format(heap, "%s/%s", folder, name), bytes, size, error))
      return false;
  }
  return true;
}

bool pw_beam_real_run_write_driver(const pw_beam_session *session, const pw_inputs *inputs,
                                   const char *folder, pw_error *error) {
  pw_arena heap = {0};
  pw_beam_value call = PW_BEAM_TUPLE(&heap, session->entries.items[0].language,
                                     concrete_call(session, inputs, &heap));
  bool written = write_files(session, "driver", call, folder, &heap, error);
  pw_arena_free(&heap);
  return written;
}

bool pw_beam_real_run_write_tests(const pw_beam_session *session,
                                  const pw_witness *const *witnesses, size_t count,
                                  const char *folder, pw_error *error) {
  pw_arena heap = {0};
  pw_beam_value tests = PW_BEAM_NIL;
  while (count) {
    const pw_witness *witness = witnesses[--count];
    if (!witness->replay.size) continue;
    const char *place = pw_arena_format(
        &heap, "%s:%u", witness->finding.place.file ? witness->finding.place.file : "",
        witness->finding.place.line);
    pw_beam_value test =
        PW_BEAM_TUPLE(&heap, replay_of(&heap, witness), pw_beam_binary_of_string(&heap, place),
                      pw_beam_binary_of_string(&heap, witness->finding.message));
    tests = pw_beam_new_cons(&heap, test, tests);
  }
  bool written = write_files(session, "tests", tests, folder, &heap, error);
  pw_arena_free(&heap);
  return written;
}
