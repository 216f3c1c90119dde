#include "library/supervisor/supervisor.h"

#include "base/os/files.h"
#include "base/system.h"
#include "base/vector.h"
#include "library/supervisor/own_process.h"
#include "report/document/conclusion.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 20, READ_END = 0, WRITE_END = 1 };
/* What the child tells its parent, one byte each. */
typedef enum notice {
  NOTICE_LIFTED = 1,
  NOTICE_RELEASED,
  NOTICE_OUT_OF_MEMORY,
  NOTICE_OPENING,
  NOTICE_OPENED
} notice;
/* Memory is polled, and a table that doubles is for a moment there twice. */
static const size_t MEMORY_FACTOR = 2, MEMORY_MARGIN = (size_t)256 << 20;
/* timeout(1) and some shells send each signal twice, so a repeat within this time is not a second
 * interrupt. */
static const double ECHO_SECONDS = 1;
/* A longer pause between ticks means that the job was suspended, which must not use up its grace.
 */
static const double LONGEST_TICK_SECONDS = 0.25;
/* The grace while a program is compiled and linked, when there is nothing to wrap up. */
static const double OPENING_GRACE_SECONDS = 2;

typedef struct supervisor {
  pw_supervision plan;
  double overrun; /* seconds of the grace that are used */
  pid_t child;
  int link;                      /* brings the child's notices, and closes when the child ends */
  char *folder;                  /* the child's TMPDIR, or NULL */
  pw_system_processes inherited; /* children from before exec, as of a shell's >(command) */
  double last_tick;
  double first_interrupt; /* when, or 0 */
  bool is_lifted, is_released, is_opening;
  int second_interrupt; /* its signal, or 0 */
  const char *reason;   /* why the child must be killed, or NULL */
} supervisor;

/* The child's side. It is global, since a process has one supervisor. */
static int link_to_parent = -1;
static char saved_path[PATH_MAX]; /* of the provisional result; empty if none can be kept */

static void notify(notice what) {
  while (link_to_parent >= 0 && write(link_to_parent, &(char){(char)what}, 1) < 0 &&
         errno == EINTR) {
  }
}

static void report_exhaustion(void) {
  notify(NOTICE_OUT_OF_MEMORY);
  _exit(EXIT_FAILURE);
}

static void interrupt_child(supervisor *self, int number) {
  if (!self->first_interrupt) self->first_interrupt = pw_budget_now();
  kill(self->child, number);
}

static void forward_interrupt(supervisor *self) {
  int number = pw_own_process_take_interrupt();
  if (!number) return;
  interrupt_child(self, number);
  if (pw_budget_now() <= self->first_interrupt + ECHO_SECONDS) return;
  self->second_interrupt = number;
  self->reason = "interrupted twice";
}

static void hear_client(supervisor *self) {
  if (read(self->plan.client, &(char){0}, 1) > 0)
    interrupt_child(self, SIGTERM);
  else
    self->reason = "the result is no longer wanted";
}

/* False once the child has ended. */
static bool hear_child(supervisor *self) {
  char what;
  if (read(self->link, &what, 1) <= 0) return false;
  if (what == NOTICE_OUT_OF_MEMORY) self->reason = PW_OUT_OF_MEMORY_MESSAGE;
  if (what == NOTICE_OPENING || what == NOTICE_OPENED) self->is_opening = what == NOTICE_OPENING;
  self->is_lifted |= what == NOTICE_LIFTED;
  self->is_released |= what == NOTICE_RELEASED;
  return true;
}

static void check_limits(supervisor *self) {
  double now = pw_budget_now(), stop = self->plan.budget.deadline;
  if (self->first_interrupt) stop = PW_MIN(stop, self->first_interrupt);
  double overrun = PW_MIN(now - PW_MAX(stop, self->last_tick), LONGEST_TICK_SECONDS);
  self->last_tick = now;
  double grace =
      self->is_opening ? PW_MIN(self->plan.grace, OPENING_GRACE_SECONDS) : self->plan.grace;
  if (overrun > 0 && (self->overrun += overrun) >= grace)
    self->reason = self->first_interrupt ? "interrupted in a step that would not stop"
                                         : "--timeout was passed in a step that would not stop";
  if (pw_system_memory_of(self->child) > MEMORY_FACTOR * self->plan.budget.memory + MEMORY_MARGIN)
    self->reason = "--memory was passed in a step that would not stop";
}

/* Returns the child's status, as from waitpid. */
static int watch(supervisor *self) {
  while (!self->reason) {
    struct pollfd peers[] = {{self->link, POLLIN, 0}, {self->plan.client, POLLIN, 0}};
    poll(peers, PW_COUNT(peers), TICK_MILLISECONDS);
    if (peers[0].revents && !hear_child(self)) break;
    if (peers[1].revents) hear_client(self);
    forward_interrupt(self);
    if (!self->is_lifted && !self->reason) check_limits(self);
  }
  if (self->reason) kill(self->child, SIGKILL);
  int status = 0;
  waitpid(self->child, &status, 0);
  /* A child that was killed may have sent notices just before. */
  while (poll(&(struct pollfd){self->link, POLLIN, 0}, 1, 0) > 0 && hear_child(self)) {
  }
  return status;
}

static bool is_orphan(const supervisor *self, pid_t id) {
  for (size_t i = 0; i < self->inherited.count; i++)
    if (self->inherited.items[i] == id) return false;
  /* Each program that the child runs is in a process group of its own. */
  return getpgid(id) != getpgrp();
}

/* Killing an orphan may make orphans of its own children, so this repeats until none is found. */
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

static void explain_end(const supervisor *self, int status, pw_error *reason) {
  if (self->reason) {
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

static json_t *salvage(const pw_error *reason) {
  json_t *document = pw_json_read(saved_path, NULL);
  pw_error gap;
  pw_error_set(&gap, "%s; this result is the last that was saved", reason->message);
  if (document) pw_conclusion_add_gap(document, PW_GAP_CRASH, gap.message);
  return document;
}

static void conclude(const supervisor *self, int status, pw_supervisor_report *report) {
  report->has_answered = self->is_released;
  report->has_finished = self->is_released && WIFEXITED(status) && !self->reason;
  if (report->has_finished) {
    report->status = WEXITSTATUS(status);
    return;
  }
  explain_end(self, status, &report->reason);
  if (!self->is_released) report->salvaged = salvage(&report->reason);
  bool has_crashed = WIFSIGNALED(status) && !self->reason;
  report->signal = has_crashed && !report->salvaged ? WTERMSIG(status) : self->second_interrupt;
}

static void become_child(const supervisor *self, int link) {
  pw_system_end_with_parent();
  link_to_parent = link;
  pw_memory_on_exhaustion(report_exhaustion);
  if (self->folder) setenv("TMPDIR", self->folder, 1);
}

static pw_supervisor_role fail_to_fork(pw_supervisor_report *report) {
  pw_error_set(&report->reason, "cannot start a process for the analysis: %s", strerror(errno));
  return PW_SUPERVISOR_NONE;
}

static pw_supervisor_role fork_and_watch(supervisor *self, int write_end,
                                         pw_supervisor_report *report) {
  pw_system_adopt_orphans();
  self->child = fork();
  if (self->child == 0) {
    become_child(self, write_end);
    return PW_SUPERVISOR_CHILD;
  }
  pw_supervisor_role role = self->child < 0 ? fail_to_fork(report) : PW_SUPERVISOR_PARENT;
  close(write_end);
  if (role == PW_SUPERVISOR_PARENT) {
    int status = watch(self);
    end_orphans(self);
    conclude(self, status, report);
  }
  pw_files_remove_tree(self->folder);
  *saved_path = '\0';
  return role;
}

pw_supervisor_role pw_supervisor_fork(const pw_supervision *plan, pw_supervisor_report *report) {
  assert(!pw_supervisor_is_watching() && plan->grace >= 0);
  *report = (pw_supervisor_report){0};
  int ends[2];
  if (!pw_system_pipe(ends)) return fail_to_fork(report);
  /* Without a temporary folder nothing is saved, and a step that needs one will say so. */
  supervisor self = {.plan = *plan,
                     .link = ends[READ_END],
                     .folder = pw_files_make_temporary(NULL),
                     .inherited = pw_system_children(),
                     .last_tick = pw_budget_now()};
  if (self.folder) snprintf(saved_path, sizeof saved_path, "%s/result.json", self.folder);
  pw_supervisor_role role = fork_and_watch(&self, ends[WRITE_END], report);
  close(self.link);
  free(self.folder);
  PW_RELEASE(self.inherited);
  return role;
}

bool pw_supervisor_is_watching(void) { return link_to_parent >= 0; }

/* If it cannot be written, the one before it stays. */
void pw_supervisor_save(const json_t *document) {
  if (!*saved_path) return;
  pw_text text = {0};
  pw_json_write(document, &text);
  pw_files_write(saved_path, text.bytes, text.size, NULL);
  pw_text_free(&text);
}

void pw_supervisor_set_opening(bool is_opening) {
  notify(is_opening ? NOTICE_OPENING : NOTICE_OPENED);
}

void pw_supervisor_lift_limits(void) { notify(NOTICE_LIFTED); }

void pw_supervisor_release(void) { notify(NOTICE_RELEASED); }
