#include "cli/supervisor.h"

#include "base/os/files.h"
#include "base/system.h"
#include "base/vector.h"

#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 20, READ_END = 0, WRITE_END = 1 };
/* The time to wrap up in, and the share of --timeout that is added to it. */
static const double GRACE_SECONDS = 10, GRACE_SHARE = 0.1;
/* Memory is polled, and a table that doubles is for a moment there twice. */
static const size_t MEMORY_FACTOR = 2, MEMORY_MARGIN = (size_t)256 << 20;
/* timeout(1) and some shells send each signal twice. */
static const double ECHO_SECONDS = 1;

typedef struct supervisor {
  pw_budget budget;
  pw_salvager *salvage;
  const void *context;
  pid_t child;
  int link;     /* a byte on it lifts the limits, and it closes when the child ends */
  char *folder; /* the child's TMPDIR, or NULL */
  pw_system_processes inherited; /* children from before exec, as of a shell's >(command) */
  double grace;                  /* what is left of it */
  double first_signal;           /* when, or 0 */
  bool is_lifted;
  int fatal_signal;   /* with which to end, or 0 */
  const char *reason; /* why the child was killed, or NULL */
} supervisor;

static int link_to_parent = -1;
/* Where the child keeps its provisional result; empty if it can keep none. */
static char saved_path[PATH_MAX];

static void pass_signal(supervisor *self) {
  int number = pw_console_take_interrupt();
  if (!number) return;
  if (!self->first_signal) self->first_signal = pw_budget_now();
  if (pw_budget_now() > self->first_signal + ECHO_SECONDS) self->fatal_signal = number;
  kill(self->child, number);
}

/* Grace is counted in ticks, so none is lost while the job is suspended. */
static void check_limits(supervisor *self) {
  if (self->first_signal || pw_budget_left(&self->budget) <= 0)
    self->grace -= TICK_MILLISECONDS / 1000.0;
  if (self->grace <= 0)
    self->reason = self->first_signal ? "interrupted in a step that would not stop"
                                      : "--timeout was passed in a step that would not stop";
  if (pw_system_memory_of(self->child) > MEMORY_FACTOR * self->budget.memory + MEMORY_MARGIN)
    self->reason = "--memory was passed in a step that would not stop";
}

/* Returns the child's status, as from waitpid. */
static int attend(supervisor *self) {
  while (!self->reason && !self->fatal_signal) {
    struct pollfd link = {self->link, POLLIN, 0};
    if (poll(&link, 1, TICK_MILLISECONDS) > 0) {
      if (read(self->link, &(char){0}, 1) <= 0) break;
      self->is_lifted = true;
    }
    pass_signal(self);
    if (!self->is_lifted) check_limits(self);
  }
  if (self->reason || self->fatal_signal) kill(self->child, SIGKILL);
  int status = 0;
  waitpid(self->child, &status, 0);
  return status;
}

static bool is_orphan(const supervisor *self, pid_t id) {
  for (size_t i = 0; i < self->inherited.count; i++)
    if (self->inherited.items[i] == id) return false;
  /* Whatever the child starts is in a group of its own. */
  return getpgid(id) != getpgrp();
}

/* The end of one may leave us its own children. */
static void end_orphans(const supervisor *self) {
  for (bool found = true; found;) {
    found = false;
    pw_system_processes children = pw_system_children();
    for (size_t i = 0; i < children.count; i++) {
      if (!is_orphan(self, children.items[i]) || kill(children.items[i], SIGKILL) != 0) continue;
      waitpid(children.items[i], NULL, 0);
      found = true;
    }
    PW_RELEASE(children);
  }
}

static _Noreturn void end_by_signal(int number) {
  /* The core that is wanted is the child's. */
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(number, SIG_DFL);
  raise(number);
  _exit(128 + number);
}

/* Why the child has left no result of its own. */
static void explain_end(const supervisor *self, int status, pw_error *reason) {
  if (self->fatal_signal) {
    pw_error_set(reason, "interrupted twice");
  } else if (self->reason) {
    pw_error_set(reason, "%s", self->reason);
  } else if (WIFEXITED(status)) {
    pw_error_set(reason, "the analysis ended early, with status %d", WEXITSTATUS(status));
  } else {
    int number = WTERMSIG(status);
    pw_error_set(reason, "the analysis ended with signal %d (%s); %s", number, strsignal(number),
                 number == SIGKILL ? "if the system was out of memory, lower --memory"
                                   : "this is a fault in pathwise");
  }
}

/* Takes the saved result, which may be NULL. */
static _Noreturn void conclude(const supervisor *self, int status, json_t *saved) {
  /* A child that refuses its input has said why, and has no result. */
  if (WIFEXITED(status) && (!saved || WEXITSTATUS(status) == PW_EXIT_BAD_INPUT))
    _exit(WEXITSTATUS(status));
  pw_console_progress(NULL, 0);
  pw_error reason;
  explain_end(self, status, &reason);
  pw_exit salvaged =
      saved ? self->salvage(self->context, saved, reason.message) : PW_EXIT_NO_ANSWER;
  if (self->fatal_signal) end_by_signal(self->fatal_signal);
  if (!saved) pw_console_say(PW_TERMINAL_ERROR, "pathwise: no result", reason.message);
  if (!saved && !self->reason) end_by_signal(WTERMSIG(status));
  _exit((int)salvaged);
}

static void become_child(supervisor *self, int link) {
  pw_system_end_with_parent();
  close(self->link);
  link_to_parent = link;
  if (self->folder) setenv("TMPDIR", self->folder, 1);
}

void pw_supervisor_start(const pw_budget *budget, pw_salvager *salvage, const void *context) {
  int ends[2];
  if (pw_system_is_traced() || !pw_system_pipe(ends)) return;
  /* If there can be no temporary folder, whoever needs one will say so. */
  supervisor self = {.budget = *budget,
                     .salvage = salvage,
                     .context = context,
                     .link = ends[READ_END],
                     .folder = pw_files_make_temporary(NULL),
                     .inherited = pw_system_children(),
                     .grace = GRACE_SECONDS + GRACE_SHARE * pw_budget_left(budget)};
  if (self.folder) snprintf(saved_path, sizeof saved_path, "%s/result.json", self.folder);
  pw_system_adopt_orphans();
  self.child = fork();
  if (self.child > 0) {
    close(ends[WRITE_END]);
    int status = attend(&self);
    end_orphans(&self);
    json_t *saved = pw_json_read(saved_path, &(pw_error){0});
    pw_files_remove_tree(self.folder);
    conclude(&self, status, saved);
  }
  if (self.child == 0) {
    become_child(&self, ends[WRITE_END]);
  } else {
    close(ends[READ_END]);
    close(ends[WRITE_END]);
    pw_files_remove_tree(self.folder);
    *saved_path = '\0';
  }
  free(self.folder);
  PW_RELEASE(self.inherited);
}

/* If it cannot be written, the one before it stays. */
void pw_supervisor_save(const json_t *document) {
  if (!*saved_path) return;
  pw_text text = {0};
  pw_json_write(document, &text);
  pw_files_write(saved_path, text.bytes, text.size, NULL);
  pw_text_free(&text);
}

void pw_supervisor_discard(void) {
  if (*saved_path) unlink(saved_path);
}

void pw_supervisor_lift_limits(void) {
  if (link_to_parent >= 0 && write(link_to_parent, "", 1) < 0) link_to_parent = -1;
}
