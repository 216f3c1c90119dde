#include "base/os/process.h"

#include "base/os/spawn.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS, PIPE_COUNT };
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

/* Our copy of the input's read end stays open, so that writing to a child that has stopped reading
 * can never raise SIGPIPE. */
static bool start(child *self, pw_error *error) {
  for (int i = 0; i < PIPE_COUNT; i++)
    if (!pw_system_pipe(self->pipes[i]))
      return pw_error_set(error, "cannot run %s: %s", self->command->arguments[0], strerror(errno));
  pw_spawn spawn = {.command = self->command,
                    .streams = {self->pipes[INPUT][READ_END], self->pipes[OUTPUT][WRITE_END],
                                self->pipes[ERRORS][WRITE_END]},
                    .stream_count = PIPE_COUNT};
  self->id = pw_spawn_start(&spawn, error);
  for (int i = OUTPUT; i < PIPE_COUNT; i++) pw_spawn_close(&self->pipes[i][WRITE_END]);
  fcntl(self->pipes[INPUT][WRITE_END], F_SETFL, O_NONBLOCK);
  return self->id > 0;
}

static void send_input(child *self) {
  const pw_command *command = self->command;
  int *end = &self->pipes[INPUT][WRITE_END];
  size_t left = command->input ? command->input_size - self->input_sent : 0;
  ssize_t sent = left ? write(*end, (const char *)command->input + self->input_sent, left) : 0;
  if (sent > 0) self->input_sent += (size_t)sent;
  if (sent < 0 ? errno != EAGAIN && errno != EINTR : (size_t)sent == left) pw_spawn_close(end);
}

static void receive(child *self, int stream, pw_text *text) {
  char block[BLOCK_SIZE];
  ssize_t size = read(self->pipes[stream][READ_END], block, sizeof block);
  if (size > 0) {
    size_t kept = PW_MIN((size_t)size, PW_PROCESS_OUTPUT_LIMIT - text->size);
    pw_text_append(text, block, kept);
    self->completion->truncated |= kept < (size_t)size;
  } else if (size == 0 || errno != EINTR) {
    pw_spawn_close(&self->pipes[stream][READ_END]);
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
  pw_completion *end = self->completion;
  for (double next_look = 0; !has_ended(self);) {
    end->timed_out = budget && pw_budget_left(budget) <= 0;
    end->too_large = budget && pw_spawn_is_too_large(self->id, budget, &next_look);
    if (end->timed_out || end->too_large) return;
    /* Closed streams mean that the end is near, and that nothing will wake us for it. */
    bool is_silent = self->pipes[OUTPUT][READ_END] < 0 && self->pipes[ERRORS][READ_END] < 0;
    exchange(self, is_silent ? 1 : POLL_MILLISECONDS);
  }
}

static void finish(child *self) {
  pw_spawn_finish(self->id, self->completion);
  pw_spawn_close(&self->pipes[INPUT][WRITE_END]);
  /* Bounded, since a descendant that left the group could go on writing. */
  for (int i = 0; i < BLOCKS_AFTER_EXIT && exchange(self, 0); i++) {
  }
}

bool pw_process_run(const pw_command *command, const pw_budget *budget, pw_completion *completion,
                    pw_error *error) {
  *completion = (pw_completion){.status = -1};
  child self = {.command = command, .completion = completion};
  memset(self.pipes, -1, sizeof self.pipes);
  double started = pw_budget_now();
  bool has_started = start(&self, error);
  if (has_started) attend(&self, budget);
  completion->seconds = pw_budget_now() - started;
  if (has_started) finish(&self);
  for (int i = 0; i < PIPE_COUNT; i++) {
    pw_spawn_close(&self.pipes[i][READ_END]);
    pw_spawn_close(&self.pipes[i][WRITE_END]);
  }
  return has_started;
}

pw_error pw_process_ending(const pw_completion *completion) {
  pw_error ending;
  if (completion->timed_out)
    pw_error_set(&ending, "did not answer in time");
  else if (completion->too_large)
    pw_error_set(&ending, "needed more memory than --memory allows");
  else if (completion->signal)
    pw_error_set(&ending, "ended with signal %d (%s)", completion->signal,
                 strsignal(completion->signal));
  else
    pw_error_set(&ending, "ended with status %d", completion->status);
  return ending;
}

void pw_process_release(pw_completion *completion) {
  pw_text_free(&completion->output);
  pw_text_free(&completion->errors);
}
