#include "library/request.h"

#include "base/system.h"
#include "library/analysis/bugs.h"
#include "library/analysis/optional.h"
#include "library/analysis/worst.h"

#include <inttypes.h>
#include <string.h>

enum { THREAD_STACK = 64 << 20 };
/* The size of pathwise_options in the first version that had it. */
#define FIRST_STRUCT_SIZE (offsetof(pathwise_options, isolate) + sizeof(uint64_t))
_Static_assert(sizeof(pathwise_options) == offsetof(pathwise_options, files) + sizeof(void *),
               "padding at the end would be read as a later member");
/* The part of the caller's time that is kept for wrapping up, and the most that it may be. */
static const double GRACE_SHARE = 0.2, LONGEST_GRACE_SECONDS = 3;

struct pathwise_cancellation {
  atomic_bool is_set;
};

pathwise_cancellation *pathwise_cancellation_new(void) {
  return calloc(1, sizeof(pathwise_cancellation));
}

void pathwise_cancel(pathwise_cancellation *cancellation) { cancellation->is_set = true; }

void pathwise_cancellation_free(pathwise_cancellation *cancellation) { free(cancellation); }

bool pw_request_is_cancelled(const pw_request *request) {
  return request->options.cancellation && request->options.cancellation->is_set;
}

/* A caller that was built with a later header may be served, if it sets none of the later members.
 */
static bool copy_options(const pathwise_options *given, pathwise_options *options,
                         pw_error *error) {
  if (given->struct_size < FIRST_STRUCT_SIZE)
    return pw_error_set(error, "the options must start from PATHWISE_OPTIONS_INIT");
  for (size_t i = sizeof *options; i < given->struct_size; i++)
    if (((const char *)given)[i])
      return pw_error_set(error, "an option is set that libpathwise " PW_VERSION " does not have");
  memcpy(options, given, PW_MIN(given->struct_size, sizeof *options));
  return true;
}

static bool check_uses(const pathwise_options *options, pw_request_command command, bool is_custom,
                       pw_error *error) {
  const struct {
    const char *name;
    bool is_set;
    unsigned commands;
    bool needs_files;
  } members[] = {{"size", options->size, PW_REQUEST_WORST | PW_REQUEST_BUGS, false},
                 {"sizes", options->sizes, PW_REQUEST_WORST | PW_REQUEST_BUGS, true},
                 {"files", options->files, PW_REQUEST_WORST | PW_REQUEST_BUGS, true},
                 {"depth", options->depth, PW_REQUEST_BUGS, false},
                 {"cost", options->cost, PW_REQUEST_WORST, true},
                 {"flags", options->flags, PW_REQUEST_WORST | PW_REQUEST_BUGS, true},
                 {"checks", options->checks, PW_REQUEST_BUGS | PW_REQUEST_OUTPUT, true},
                 {"entries", options->entries, PW_REQUEST_OUTPUT, true},
                 {"excludes", options->excludes, PW_REQUEST_OUTPUT, true},
                 {"libraries", options->libraries, PW_REQUEST_OUTPUT, true}};
  for (size_t i = 0; i < PW_COUNT(members); i++) {
    if (!members[i].is_set) continue;
    if (!(members[i].commands & command))
      return pw_error_set(error, "this analysis has no option `%s`", members[i].name);
    if (members[i].needs_files && is_custom)
      return pw_error_set(error, "the option `%s` is only for source files", members[i].name);
  }
  return true;
}

static bool check_range(const char *name, uint64_t value, uint64_t least, uint64_t most,
                        pw_error *error) {
  return (value >= least && value <= most) ||
         pw_error_set(error, "the %s must be in %" PRIu64 "..%" PRIu64, name, least, most);
}

/* Other flags could make the compiler load a plugin or write a file. */
static bool check_flags(const char *const *flags, pw_error *error) {
  for (; flags && *flags; flags++)
    if (strlen(*flags) < 3 || (*flags)[0] != '-' || !strchr("IDLl", (*flags)[1]))
      return pw_error_set(error, "a flag is -I, -D, -L or -l, joined to its value; not '%s'",
                          *flags);
  return true;
}

static bool check_values(const pathwise_options *options, pw_request_command command,
                         pw_error *error) {
  if (!(options->seconds > 0)) return pw_error_set(error, "the seconds must be above 0");
  bool has_size = options->size || command == PW_REQUEST_WORST;
  return (!has_size || check_range("size", options->size, 1, PW_LARGEST_BOUND, error)) &&
         (!options->depth || check_range("depth", options->depth, 1, PW_LARGEST_BOUND, error)) &&
         (!options->jobs || check_range("jobs", options->jobs, 1, PW_MOST_JOBS, error)) &&
         check_range("memory in MiB", options->memory_mib, PW_LEAST_MIB, PW_MOST_MIB, error) &&
         check_flags(options->flags, error);
}

static pw_strings borrow_list(const char *const *items) {
  pw_strings list = {.items = (const char **)items};
  while (items && items[list.count]) list.count++;
  return list;
}

bool pw_request_read(pw_request *request, pw_request_command command, bool is_custom,
                     const pathwise_options *given, pw_error *error) {
  *request = (pw_request){.analyser = command == PW_REQUEST_WORST  ? pw_analyse_worst
                                      : command == PW_REQUEST_BUGS ? pw_analyse_bugs
                                                                   : pw_analyse_output_if_built};
  pathwise_options *options = &request->options;
  if (given && !copy_options(given, options, error)) return false;
  if (options->seconds == 0) options->seconds = PW_DEFAULT_SECONDS;
  if (!options->memory_mib) options->memory_mib = PW_DEFAULT_MIB;
  request->settings =
      (pw_settings){.flags = borrow_list(options->flags),
                    .size = options->size,
                    .sizes = borrow_list(options->sizes),
                    .language.c.files = borrow_list(options->files),
                    .jobs = options->jobs,
                    .seed = options->seed,
                    .checks = {.items = &options->checks, .count = options->checks != NULL},
                    .worst.cost = options->cost,
                    .bugs.depth = options->depth,
                    .output.php = {.entries = borrow_list(options->entries),
                                   .excludes = borrow_list(options->excludes),
                                   .libraries = borrow_list(options->libraries)}};
  return check_uses(options, command, is_custom, error) && check_values(options, command, error);
}

void pw_request_start_budget(pw_request *request, double seconds) {
  seconds = seconds > 0 ? PW_MIN(seconds, PW_MOST_SECONDS) : 0;
  request->grace = PW_MIN(GRACE_SHARE * seconds, LONGEST_GRACE_SECONDS);
  /* A forked child starts with the caller's pages, so they count in either process. */
  size_t memory = pw_system_resident_memory() + ((size_t)request->options.memory_mib << 20);
  request->settings.timeout = seconds;
  request->settings.budget = pw_budget_start(seconds - request->grace, memory);
}

bool pw_request_start_thread(pthread_t *thread, void *(*work)(void *), void *context,
                             pw_error *error) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, THREAD_STACK);
  int cause = pthread_create(thread, &attributes, work, context);
  pthread_attr_destroy(&attributes);
  return !cause ||
         pw_error_set(error, "cannot start a thread for the analysis: %s", strerror(cause));
}
