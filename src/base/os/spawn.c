#include "base/os/spawn.h"

#include "base/system.h"
#include "base/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): macOS does not declare it

static bool is_overridden(const char *variable, const char *const *added) {
  size_t name_size = strcspn(variable, "=") + 1;
  for (; added && *added; added++)
    if (strncmp(variable, *added, name_size) == 0) return true;
  return false;
}

/* The caller frees the array but not its strings. */
static const char **make_environment(const char *const *added) {
  PW_VECTOR(const char *) all = {0};
  for (char **variable = environ; *variable; variable++)
    if (!is_overridden(*variable, added)) PW_PUSH(all, *variable);
  for (; added && *added; added++) PW_PUSH(all, *added);
  PW_PUSH(all, NULL);
  return all.items;
}

static void set_limit(int resource, size_t bytes) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return;
  limit.rlim_cur = PW_MIN((rlim_t)bytes, limit.rlim_max);
  setrlimit(resource, &limit);
}

/* Out of the way first, or placing one descriptor could close another. */
static int lifted(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, PW_SPAWN_STREAMS); }

/* Runs between fork and exec, where another thread may hold any lock: system calls only. */
static _Noreturn void become(const pw_spawn *spawn, const char *program, const char **environment,
                             int failure) {
  const pw_command *command = spawn->command;
  setpgid(0, 0);
  if (!spawn->outlives_thread) pw_system_end_with_parent();
  signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  set_limit(RLIMIT_CORE, 0);
  if (command->reserves_addresses) {
    set_limit(RLIMIT_AS, SIZE_MAX);
    set_limit(RLIMIT_DATA, SIZE_MAX);
  }
  if (command->memory) set_limit(RLIMIT_DATA, command->memory);
  if (command->stack) set_limit(RLIMIT_STACK, command->stack);
  int streams[PW_SPAWN_STREAMS];
  failure = lifted(failure);
  for (int i = 0; i < spawn->stream_count; i++) streams[i] = lifted(spawn->streams[i]);
  for (int i = 0; i < spawn->stream_count; i++) dup2(streams[i], i);
  if (!command->folder || chdir(command->folder) == 0)
    execve(program, (char *const *)command->arguments, (char *const *)environment);
  int cause = errno;
  _exit(write(failure, &cause, sizeof cause) < 0 ? 126 : 127);
}

/* Returns 0 or an errno. */
static int start(const pw_spawn *spawn, const char *program, pid_t *id) {
  int failure[2]; /* carries errno if exec fails */
  if (!pw_system_pipe(failure)) return errno;
  const char **environment = make_environment(spawn->command->variables);
  *id = fork();
  if (*id == 0) become(spawn, program, environment, failure[1]);
  int cause = *id < 0 ? errno : 0;
  free(environment);
  close(failure[1]);
  while (!cause && read(failure[0], &cause, sizeof cause) < 0 && errno == EINTR) {
  }
  close(failure[0]);
  return cause;
}

pid_t pw_spawn_start(const pw_spawn *spawn, pw_error *error) {
  const char *name = spawn->command->arguments[0];
  bool is_path = strchr(name, '/') != NULL;
  char *found = is_path ? NULL : pw_process_find(name);
  if (!is_path && !found) return pw_error_set(error, "cannot run %s: it is not on PATH", name);
  pid_t id = 0;
  int cause = start(spawn, is_path ? name : found, &id);
  free(found);
  if (!cause) return id;
  if (id > 0) pw_spawn_finish(id, &(pw_completion){0});
  return pw_error_set(error, "cannot run %s: %s", name, strerror(cause));
}

bool pw_spawn_is_too_large(pid_t id, const pw_budget *budget, double *next_look) {
  const double seconds_between_looks = 0.05, now = pw_budget_now();
  if (!budget->memory || now < *next_look) return false;
  bool is_first = *next_look == 0;
  *next_look = now + seconds_between_looks;
  return !is_first && pw_system_memory_of_group(id) > budget->memory;
}

void pw_spawn_finish(pid_t id, pw_completion *completion) {
  kill(-id, SIGKILL);
  kill(id, SIGKILL);
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFEXITED(status)) completion->status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) completion->signal = WTERMSIG(status);
}

void pw_spawn_close(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

static void quit(void) { _exit(EXIT_FAILURE); }

int pw_spawn_detach(int kept) {
  const int link = STDERR_FILENO + 1;
  dup2(kept, link);
  fcntl(link, F_SETFD, FD_CLOEXEC);
  pw_system_close_from(link + 1);
  for (int stream = 0; stream < link; stream++) close(stream);
  if (open("/dev/null", O_RDWR) == STDIN_FILENO)
    for (int stream = STDOUT_FILENO; stream < link; stream++) dup2(STDIN_FILENO, stream);
  /* Handlers run in reverse order, so this one comes before all that the parent registered. */
  atexit(quit);
  pw_memory_on_exhaustion(quit);
  return link;
}
