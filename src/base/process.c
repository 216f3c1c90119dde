#include "base/process.h"

#include "base/system.h"
#include "base/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): macOS does not declare it

/* The first three are the child's standard streams; the last carries errno if exec fails. */
enum { INPUT, OUTPUT, ERRORS, FAILURE, PIPE_COUNT };
enum { READ_END, WRITE_END };
enum { POLL_MILLISECONDS = 20, BLOCK_SIZE = 1 << 16, BLOCKS_AFTER_EXIT = 64 };

typedef struct child {
  const pw_command *command;
  pw_completion *completion;
  pid_t id;
  int pipes[PIPE_COUNT][2]; /* -1 once closed */
  size_t input_sent;
} child;

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *pw_process_find(const char *name) {
  if (strchr(name, '/')) return is_program(name) ? pw_memory_copy(name, strlen(name)) : NULL;
  const char *folders = getenv("PATH");
  pw_text path = {0};
  for (const char *at = folders ? folders : "/usr/bin:/bin";; at++) {
    int length = (int)strcspn(at, ":");
    pw_text_clear(&path);
    pw_text_format(&path, "%.*s/%s", length ? length : 1, length ? at : ".", name);
    if (is_program(path.bytes)) return path.bytes;
    at += length;
    if (!*at) break;
  }
  pw_text_free(&path);
  return NULL;
}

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

static void close_end(int *end) {
  if (*end >= 0) close(*end);
  *end = -1;
}

static void set_limit(int resource, size_t bytes) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return;
  limit.rlim_cur = PW_MIN((rlim_t)bytes, limit.rlim_max);
  setrlimit(resource, &limit);
}

/* Runs between fork and exec, where another thread may hold any lock: system calls only. */
static _Noreturn void become(const child *self, const char *program, const char **environment) {
  const pw_command *command = self->command;
  setpgid(0, 0);
  pw_system_end_with_parent();
  signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  set_limit(RLIMIT_CORE, 0);
  if (command->memory) set_limit(RLIMIT_DATA, command->memory);
  if (command->stack) set_limit(RLIMIT_STACK, command->stack);
  for (int stream = INPUT; stream <= ERRORS; stream++) {
    dup2(self->pipes[stream][stream == INPUT ? READ_END : WRITE_END], stream);
    fcntl(stream, F_SETFD, 0);
  }
  if (!command->folder || chdir(command->folder) == 0)
    execve(program, (char *const *)command->arguments, (char *const *)environment);
  int cause = errno;
  _exit(write(self->pipes[FAILURE][WRITE_END], &cause, sizeof cause) < 0 ? 126 : 127);
}

/* Returns 0 or an errno. Our copy of the input's read end stays open, so that writing to a child
 * that has stopped reading can never raise SIGPIPE. */
static int start(child *self, const char *program) {
  for (int i = 0; i < PIPE_COUNT; i++)
    if (!pw_system_pipe(self->pipes[i])) return errno;
  const char **environment = make_environment(self->command->variables);
  self->id = fork();
  if (self->id == 0) become(self, program, environment);
  int cause = self->id < 0 ? errno : 0;
  free(environment);
  if (cause) return cause;
  for (int i = OUTPUT; i < PIPE_COUNT; i++) close_end(&self->pipes[i][WRITE_END]);
  fcntl(self->pipes[INPUT][WRITE_END], F_SETFL, O_NONBLOCK);
  while (read(self->pipes[FAILURE][READ_END], &cause, sizeof cause) < 0 && errno == EINTR) {
  }
  return cause;
}

static void send_input(child *self) {
  const pw_command *command = self->command;
  int *end = &self->pipes[INPUT][WRITE_END];
  size_t left = command->input ? command->input_size - self->input_sent : 0;
  ssize_t sent = left ? write(*end, (const char *)command->input + self->input_sent, left) : 0;
  if (sent > 0) self->input_sent += (size_t)sent;
  if (sent < 0 ? errno != EAGAIN && errno != EINTR : (size_t)sent == left) close_end(end);
}

static void receive(child *self, int stream, pw_text *text) {
  char block[BLOCK_SIZE];
  ssize_t size = read(self->pipes[stream][READ_END], block, sizeof block);
  if (size > 0) {
    size_t kept = PW_MIN((size_t)size, PW_PROCESS_OUTPUT_LIMIT - text->size);
    pw_text_append(text, block, kept);
    self->completion->truncated |= kept < (size_t)size;
  } else if (size == 0 || errno != EINTR) {
    close_end(&self->pipes[stream][READ_END]);
  }
}

/* Serves whichever streams are ready. False if none was. */
static bool exchange(child *self, int milliseconds) {
  struct pollfd streams[] = {{self->pipes[INPUT][WRITE_END], POLLOUT, 0},
                             {self->pipes[OUTPUT][READ_END], POLLIN, 0},
                             {self->pipes[ERRORS][READ_END], POLLIN, 0}};
  if (poll(streams, PW_COUNT(streams), milliseconds) <= 0) return false;
  if (streams[INPUT].revents) send_input(self);
  if (streams[OUTPUT].revents) receive(self, OUTPUT, &self->completion->output);
  if (streams[ERRORS].revents) receive(self, ERRORS, &self->completion->errors);
  return true;
}

/* Leaves the child unreaped, so that its id cannot be reused before its group is killed. */
static bool has_ended(const child *self) {
  siginfo_t info = {0};
  if (waitid(P_PID, (id_t)self->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return errno != EINTR;
  return info.si_pid != 0;
}

static void attend(child *self, const pw_budget *budget) {
  while (!has_ended(self)) {
    if (budget && pw_budget_left(budget) <= 0) {
      self->completion->timed_out = true;
      return;
    }
    /* Closed streams mean that the end is near, and that nothing will wake us for it. */
    bool is_silent = self->pipes[OUTPUT][READ_END] < 0 && self->pipes[ERRORS][READ_END] < 0;
    exchange(self, is_silent ? 1 : POLL_MILLISECONDS);
  }
}

static void finish(child *self) {
  kill(-self->id, SIGKILL);
  kill(self->id, SIGKILL);
  int status = 0;
  while (waitpid(self->id, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFEXITED(status)) self->completion->status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) self->completion->signal = WTERMSIG(status);
  close_end(&self->pipes[INPUT][WRITE_END]);
  /* Bounded, since a descendant that left the group could go on writing. */
  for (int i = 0; i < BLOCKS_AFTER_EXIT && exchange(self, 0); i++) {
  }
}

bool pw_process_run(const pw_command *command, const pw_budget *budget, pw_completion *completion,
                    pw_error *error) {
  *completion = (pw_completion){.status = -1};
  const char *name = command->arguments[0];
  bool is_path = strchr(name, '/') != NULL;
  char *found = is_path ? NULL : pw_process_find(name);
  if (!is_path && !found) return pw_error_set(error, "cannot run %s: it is not on PATH", name);
  child self = {.command = command, .completion = completion};
  memset(self.pipes, -1, sizeof self.pipes);
  double started = pw_budget_now();
  int cause = start(&self, is_path ? name : found);
  free(found);
  if (!cause) attend(&self, budget);
  completion->seconds = pw_budget_now() - started;
  if (self.id > 0) finish(&self);
  for (int i = 0; i < PIPE_COUNT; i++) {
    close_end(&self.pipes[i][READ_END]);
    close_end(&self.pipes[i][WRITE_END]);
  }
  return !cause || pw_error_set(error, "cannot run %s: %s", name, strerror(cause));
}

void pw_process_release(pw_completion *completion) {
  pw_text_free(&completion->output);
  pw_text_free(&completion->errors);
}
