#include "lang/beam/helper/helper.h"

#include "base/os/files.h"
#include "base/tunables.h"
#include "base/vector.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/encode.h"
#include "lang/beam/helper/launch.h"
#include "lang/beam/value/bits.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct pw_beam_helper {
  pthread_mutex_t lock; /* over all that follows the atoms and the folder */
  pw_beam_atoms *atoms;
  char *folder;
  pw_coprocess *vm; /* NULL after a crash, until the next request */
  pw_text opening,
      omitting;    /* the last `open` and `omit` requests, which a new VM is given first */
  pw_budget whole; /* the budget of the former, which is the command's */
  pw_text request, reply;

  pw_arena arena;
  pw_beam_value environment;
  pw_names asked; /* the cached requests, numbered as their replies are */
  PW_VECTOR(pw_text) replies;
  size_t cached_bytes;
};

pw_beam_helper *pw_beam_helper_start(pw_beam_atoms *atoms, pw_error *error) {
  pw_beam_helper *self = pw_memory_new(1, sizeof *self);
  pthread_mutex_init(&self->lock, NULL);
  self->atoms = atoms;
  self->whole = pw_budget_start(INFINITY, 0);
  self->folder = pw_beam_launch_unpack(error);
  self->vm = self->folder ? pw_beam_launch_start(self->folder, error) : NULL;
  if (self->vm) return self;
  pw_beam_helper_free(self);
  return NULL;
}

static void forget_replies(pw_beam_helper *self) {
  for (size_t i = 0; i < self->replies.count; i++) pw_text_free(&self->replies.items[i]);
  PW_RELEASE(self->replies);
  pw_names_free(&self->asked);
  self->asked = (pw_names){0};
  self->cached_bytes = 0;
}

void pw_beam_helper_free(pw_beam_helper *helper) {
  if (!helper) return;
  pw_coprocess_free(helper->vm);
  if (helper->folder) pw_files_remove_tree(helper->folder);
  free(helper->folder);
  forget_replies(helper);
  pw_text_free(&helper->opening);
  pw_text_free(&helper->omitting);
  pw_text_free(&helper->request);
  pw_text_free(&helper->reply);
  pw_arena_free(&helper->arena);
  pthread_mutex_destroy(&helper->lock);
  free(helper);
}

const char *pw_beam_helper_folder(const pw_beam_helper *helper) { return helper->folder; }

static bool encode(pw_beam_helper *self, const char *name, pw_beam_value argument, pw_arena *heap,
                   pw_error *error) {
  pw_text_clear(&self->request);
  pw_beam_value request = PW_BEAM_TUPLE(heap, pw_beam_atom_named(self->atoms, name), argument);
  return pw_beam_etf_encode(self->atoms, request, &self->request) ||
         pw_error_set(error, "a value cannot be sent to the Erlang VM");
}

static bool deliver(pw_beam_helper *self, const pw_text *request, const pw_budget *budget,
                    pw_error *error) {
  pw_error cause;
  if (pw_coprocess_ask(self->vm, request, budget, &self->reply, &cause)) return true;
  pw_coprocess_free(self->vm);
  self->vm = NULL;
  return pw_error_set(error, "the Erlang VM %s", cause.message);
}

static bool exchange(pw_beam_helper *self, const pw_budget *budget, pw_error *error) {
  if (pw_budget_left(budget) <= 0) return pw_error_set(error, "the time ran out");
  if (!self->vm) {
    self->vm = pw_beam_launch_start(self->folder, error);
    if (!self->vm || (self->opening.size && !deliver(self, &self->opening, budget, error)) ||
        (self->omitting.size && !deliver(self, &self->omitting, budget, error)))
      return false;
  }
  return deliver(self, &self->request, budget, error);
}

/* A reply is {ok, Value} or {error, Message}. */
static bool decode(pw_beam_helper *self, const pw_text *bytes, pw_arena *heap, pw_beam_value *reply,
                   pw_error *error) {
  pw_beam_etf_options options = {.heap = heap, .atoms = self->atoms};
  pw_beam_value whole = pw_beam_etf_decode(&options, bytes->bytes, bytes->size, NULL, error);
  if (!whole) return false;
  *reply = pw_beam_element(whole, 1);
  return pw_beam_is_atom_named(self->atoms, pw_beam_element(whole, 0), "ok") ||
         pw_error_set(error, "%s", pw_beam_binary_string(heap, *reply));
}

static bool ask(pw_beam_helper *self, const char *request, pw_beam_value argument,
                const pw_budget *budget, pw_arena *heap, pw_beam_value *reply, pw_error *error) {
  return encode(self, request, argument, heap, error) && exchange(self, budget, error) &&
         decode(self, &self->reply, heap, reply, error);
}

bool pw_beam_helper_ask(pw_beam_helper *helper, const char *request, pw_beam_value argument,
                        const pw_budget *budget, pw_arena *heap, pw_beam_value *reply,
                        pw_error *error) {
  /* The wait for another thread's replay is not charged to this request. */
  double asked_at = pw_budget_now();
  pthread_mutex_lock(&helper->lock);
  pw_budget own = *budget;
  own.deadline += pw_budget_now() - asked_at;
  bool answered = ask(helper, request, argument, &own, heap, reply, error);
  if (answered && strcmp(request, "open") == 0) {
    pw_text_append(&helper->opening, helper->request.bytes, helper->request.size);
    helper->whole = *budget;
  }
  if (answered && strcmp(request, "omit") == 0) {
    pw_text_clear(&helper->omitting);
    pw_text_append(&helper->omitting, helper->request.bytes, helper->request.size);
  }
  pthread_mutex_unlock(&helper->lock);
  return answered;
}

static const pw_text *cached_reply(pw_beam_helper *self, pw_error *error) {
  uint32_t number = pw_names_find(&self->asked, self->request.bytes, self->request.size);
  if (number != PW_NO_NAME) return &self->replies.items[number];
  pw_budget budget = pw_budget_overtime(&self->whole, PW_TUNED(beam_helper_call_seconds),
                                        PW_TUNED(beam_helper_overtime));
  if (!exchange(self, &budget, error)) return NULL;
  if (self->cached_bytes > PW_TUNED(beam_helper_cache)) forget_replies(self);
  pw_text copy = {0};
  pw_text_append(&copy, self->reply.bytes, self->reply.size);
  pw_names_intern(&self->asked, self->request.bytes, self->request.size);
  PW_PUSH(self->replies, copy);
  self->cached_bytes += self->request.size + copy.capacity;
  return &self->reply;
}

bool pw_beam_helper_apply(pw_beam_helper *helper, pw_beam_value module, pw_beam_value function,
                          pw_beam_value arguments, pw_arena *heap, pw_beam_value *outcome,
                          pw_error *error) {
  pthread_mutex_lock(&helper->lock);
  bool is_sent =
      encode(helper, "apply", PW_BEAM_TUPLE(heap, module, function, arguments), heap, error);
  const pw_text *reply = is_sent ? cached_reply(helper, error) : NULL;
  bool answered = reply && decode(helper, reply, heap, outcome, error);
  pthread_mutex_unlock(&helper->lock);
  return answered;
}

pw_beam_value pw_beam_helper_environment(pw_beam_helper *helper) {
  pthread_mutex_lock(&helper->lock);
  pw_budget budget = pw_budget_overtime(&helper->whole, PW_TUNED(beam_helper_call_seconds),
                                        PW_TUNED(beam_helper_overtime));
  pw_error ignored;
  if (!helper->environment && !ask(helper, "environment", PW_BEAM_NIL, &budget, &helper->arena,
                                   &helper->environment, &ignored))
    helper->environment = PW_BEAM_NIL;
  pw_beam_value environment = helper->environment;
  pthread_mutex_unlock(&helper->lock);
  return environment;
}
