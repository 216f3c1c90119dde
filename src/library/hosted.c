#include "library/hosted.h"

#include "base/os/parallel.h"
#include "library/custom.h"
#include "library/supervisor/supervisor.h"

#include <assert.h>
#include <locale.h>

enum { TICK_MILLISECONDS = 10 };
/* Once an allocation has failed, the time that an analysis gets to show that it was not its own. */
static const double WRAP_UP_SECONDS = 1;

/* It is on the heap, since an abandoned analysis goes on using it. */
typedef struct job {
  pw_analyser *analyser;
  pw_settings settings;
  atomic_int interrupted;
  pw_text result;
  pw_error error;
  pthread_mutex_t lock;
  pthread_cond_t finished;
  bool is_finished;
} job;

/* How many allocations have failed in this process. The handler cannot tell in which analysis. */
static atomic_uint failed_allocations;

static void halt_for_memory(void) {
  failed_allocations++;
  pw_custom_halt_thread();
}

/* The host's locale might write a decimal comma. */
static void deliver(void *context, const pw_delivery *delivery) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
  pw_json_write_compact(delivery->document, &((job *)context)->result);
  uselocale(before);
  if (plain) freelocale(plain);
}

static void *analyse(void *context) {
  job *self = context;
  self->analyser(&self->settings, &(pw_client){.context = self, .deliver = deliver}, &self->error);
  pthread_mutex_lock(&self->lock);
  self->is_finished = true;
  pthread_cond_signal(&self->finished);
  pthread_mutex_unlock(&self->lock);
  return NULL;
}

/* Waits for up to one tick. */
static bool has_finished(job *self) {
  pthread_mutex_lock(&self->lock);
  if (!self->is_finished) pw_parallel_wait(&self->finished, &self->lock, TICK_MILLISECONDS);
  bool is_finished = self->is_finished;
  pthread_mutex_unlock(&self->lock);
  return is_finished;
}

/* False if the analysis must be abandoned. */
static bool await(job *self, const pw_request *request, unsigned failed_before) {
  while (failed_allocations == failed_before) {
    if (has_finished(self)) return true;
    if (pw_request_is_cancelled(request)) self->interrupted = true;
  }
  self->interrupted = true;
  for (double end = pw_budget_now() + WRAP_UP_SECONDS; pw_budget_now() < end;)
    if (has_finished(self)) return true;
  return false;
}

/* False if the job was abandoned, and must not be freed. */
static bool run_job(job *self, const pw_request *request) {
  pw_memory_on_exhaustion(halt_for_memory);
  unsigned failed_before = failed_allocations;
  pthread_t thread;
  if (!pw_request_start_thread(&thread, analyse, self, &self->error)) return true;
  if (await(self, request, failed_before)) {
    pthread_join(thread, NULL);
    return true;
  }
  pthread_detach(thread);
  pw_custom_abandon(self->settings.target);
  return false;
}

char *pw_hosted_run(const pw_request *request, pw_error *error) {
  pw_target *target = request->settings.target;
  assert(target && !request->settings.checks.count && !request->settings.flags.count);
  pw_error_set(error, PW_OUT_OF_MEMORY_MESSAGE);
  char *result = NULL;
  job *self = malloc(sizeof *self);
  if (self) {
    *self = (job){.analyser = request->analyser,
                  .settings = request->settings,
                  .interrupted = pw_request_is_cancelled(request),
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .finished = PTHREAD_COND_INITIALIZER};
    self->settings.budget.interrupted = &self->interrupted;
    if (!run_job(self, request)) return NULL;
    result = self->result.bytes;
    *error = self->error;
    pthread_cond_destroy(&self->finished);
    pthread_mutex_destroy(&self->lock);
  }
  free(self);
  target->free(target);
  return result;
}
