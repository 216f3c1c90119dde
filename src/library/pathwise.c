/* The public functions that open a program and analyse it. They run on the caller's thread, so they
 * allocate only in ways that can fail (request.h). */
#include "library/custom.h"
#include "library/hosted.h"
#include "library/isolated.h"
#include "library/supervisor/supervisor.h"

#include <string.h>

/* It owns its strings. Each analysis opens a target of its own, since a front end prepares
 * differently for each. */
struct pathwise_program {
  pw_custom custom; /* its `run` is NULL for source files */
  const char *call; /* or NULL */
  size_t file_count;
  const char *files[];
};

const char *pathwise_version(void) { return PATHWISE_VERSION; }

static void *fail(const char *message, char **error) {
  if (error) *error = strdup(message);
  return NULL;
}

void pathwise_close(pathwise_program *program) {
  if (!program) return;
  for (size_t i = 0; i < program->file_count; i++) free((char *)program->files[i]);
  free((char *)program->call);
  free((char *)program->custom.name);
  free(program);
}

pathwise_program *pathwise_open(const char *const *files, const char *call, char **error) {
  pw_target_request request = {.files = files, .call = call};
  while (files && files[request.file_count]) request.file_count++;
  pw_error cause;
  if (!pw_languages_choose(&request, &(pw_language_options){0}, &cause))
    return fail(cause.message, error);
  pathwise_program *program = calloc(1, sizeof *program + request.file_count * sizeof *files);
  bool is_copied = program && (!call || (program->call = strdup(call)));
  for (size_t i = 0; is_copied && i < request.file_count; i++)
    is_copied = (program->files[program->file_count++] = strdup(files[i])) != NULL;
  if (is_copied) return program;
  pathwise_close(program);
  return fail(PW_OUT_OF_MEMORY_MESSAGE, error);
}

pathwise_program *pathwise_define(const char *name, int64_t low, int64_t high, pathwise_run *run,
                                  void *context, char **error) {
  if (!name || !run) return fail("a target needs a name and a function", error);
  if (low > high) return fail("the input's range is empty", error);
  pathwise_program *program = calloc(1, sizeof *program);
  if (program) program->custom = (pw_custom){strdup(name), low, high, run, context};
  if (program && program->custom.name) return program;
  pathwise_close(program);
  return fail(PW_OUT_OF_MEMORY_MESSAGE, error);
}

/* A thread that was cancelled while it waited would leave the analysis running. */
static char *run(pw_request *request, double seconds, char **error) {
  int cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  pw_request_start_budget(request, seconds);
  pw_target *target = request->settings.target;
  bool is_hosted = target && !request->options.isolate;
  pw_error cause;
  char *result = is_hosted ? pw_hosted_run(request, &cause) : pw_isolated_run(request, &cause);
  if (target && !is_hosted) target->free(target);
  pthread_setcancelstate(cancel_state, NULL);
  return result ? result : fail(cause.message, error);
}

/* `seconds`, unless NULL, is the time of a function without options, in which 0 is no default. */
static char *analyse(pathwise_program *program, pw_request_command command,
                     const pathwise_options *options, const double *seconds, char **error) {
  if (!program) return fail("there is no program to analyse", error);
  pw_request request;
  pw_error cause;
  bool is_custom = program->custom.run != NULL;
  if (!pw_request_read(&request, command, is_custom, options, &cause))
    return fail(cause.message, error);
  pw_settings *settings = &request.settings;
  settings->files = (pw_strings){.items = program->files, .count = program->file_count};
  settings->worst.call = program->call;
  settings->bugs.calls = (pw_strings){.items = &program->call, .count = program->call != NULL};
  if (is_custom && !(settings->target = pw_custom_open(&program->custom)))
    return fail(PW_OUT_OF_MEMORY_MESSAGE, error);
  return run(&request, seconds ? *seconds : request.options.seconds, error);
}

static char *analyse_at_size(pathwise_program *program, pw_request_command command, uint64_t size,
                             double seconds, char **error) {
  pathwise_options options = PATHWISE_OPTIONS_INIT;
  /* In the options a size of 0 is the default. Here it is out of range, as the largest is. */
  options.size = size ? size : UINT64_MAX;
  return analyse(program, command, &options, &seconds, error);
}

char *pathwise_worst(pathwise_program *program, uint64_t size, double seconds, char **error) {
  return analyse_at_size(program, PW_REQUEST_WORST, size, seconds, error);
}

char *pathwise_bugs(pathwise_program *program, uint64_t size, double seconds, char **error) {
  return analyse_at_size(program, PW_REQUEST_BUGS, size, seconds, error);
}

char *pathwise_worst_with(pathwise_program *program, const pathwise_options *options,
                          char **error) {
  return analyse(program, PW_REQUEST_WORST, options, NULL, error);
}

char *pathwise_bugs_with(pathwise_program *program, const pathwise_options *options, char **error) {
  return analyse(program, PW_REQUEST_BUGS, options, NULL, error);
}

char *pathwise_output(const char *path, const pathwise_options *options, char **error) {
  if (!path) return fail("there is no program to analyse", error);
  pw_request request;
  pw_error cause;
  if (!pw_request_read(&request, PW_REQUEST_OUTPUT, false, options, &cause))
    return fail(cause.message, error);
  request.settings.files = (pw_strings){.items = &path, .count = 1};
  return run(&request, request.options.seconds, error);
}
