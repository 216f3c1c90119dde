#include "library/isolated.h"

#include "base/os/spawn.h"
#include "base/system.h"
#include "library/supervisor/own_process.h"
#include "library/supervisor/supervisor.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 10, HOST_END = 0, CHILD_END = 1 };
/* How long past the deadline the host waits for a supervisor that has not started. One can be stuck
 * on a lock that another of the host's threads held at the fork. */
static const double STARTING_SECONDS = 1;

/* The host gets MESSAGE_STARTED, and then one of the others. */
typedef enum message_kind { MESSAGE_STARTED, MESSAGE_RESULT, MESSAGE_ERROR } message_kind;

/* It is followed by `size` bytes. */
typedef struct message_head {
  uint64_t kind, size;
} message_head;

/* ---- In the children ---- */

typedef struct child {
  pw_request *request;
  int socket;
} child;

/* A write fails only if the host has gone. */
static void send_bytes(int socket, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t sent = write(socket, (const char *)bytes + done, size - done);
    if (sent < 0 && errno != EINTR) _exit(EXIT_FAILURE);
    if (sent > 0) done += (size_t)sent;
  }
}

/* Sends the document, or the error if there is none, and ends the process. */
static _Noreturn void answer(int socket, const json_t *document, const pw_error *error) {
  pw_text text = {0};
  if (document)
    pw_json_write_compact(document, &text);
  else
    pw_text_add(&text, error->message);
  pw_supervisor_lift_limits();
  pw_supervisor_release();
  message_head head = {document ? MESSAGE_RESULT : MESSAGE_ERROR, text.size};
  send_bytes(socket, &head, sizeof head);
  send_bytes(socket, text.bytes, text.size);
  _exit(EXIT_SUCCESS);
}

static void deliver(void *context, const pw_delivery *delivery) {
  answer(((const child *)context)->socket, delivery->document, NULL);
}

static void *analyse(void *context) {
  child *self = context;
  pw_error error;
  self->request->analyser(&self->request->settings,
                          &(pw_client){.context = self, .deliver = deliver}, &error);
  answer(self->socket, NULL, &error);
}

/* Every signal is blocked on entry, so that none of the host's handlers runs here. */
static int leave_host(int socket) {
  /* Ctrl-C at the terminal is for the host to act on. */
  setpgid(0, 0);
  socket = pw_spawn_detach(socket);
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  pw_own_process_prepare();
  pw_own_process_catch_interrupts();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  uselocale(LC_GLOBAL_LOCALE);
  setlocale(LC_ALL, "C");
  return socket;
}

static _Noreturn void supervise(pw_request *request, int socket) {
  child self = {request, leave_host(socket)};
  send_bytes(self.socket, &(message_head){MESSAGE_STARTED, 0}, sizeof(message_head));
  request->settings.budget.interrupted = pw_own_process_interrupted();
  pw_supervision plan = {request->settings.budget, request->grace, self.socket};
  pw_supervisor_report report;
  pthread_t thread;
  if (pw_supervisor_fork(&plan, &report) == PW_SUPERVISOR_CHILD &&
      pw_request_start_thread(&thread, analyse, &self, &report.reason))
    pthread_join(thread, NULL);
  if (report.has_answered) _exit(EXIT_SUCCESS);
  answer(self.socket, report.salvaged, &report.reason);
}

/* ---- In the host ---- */

typedef struct host {
  const pw_request *request;
  pid_t supervisor;
  int socket;
  bool has_started, has_cancelled;
} host;

/* If the host ignores SIGCHLD or reaps every child, an ended child is simply gone. */
static bool is_running(const host *self) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)self->supervisor, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         !info.si_pid;
}

static bool is_stuck(const host *self) {
  const pw_request *request = self->request;
  return !self->has_started &&
         pw_budget_now() > request->settings.budget.deadline + request->grace + STARTING_SECONDS;
}

/* The socket may stay open after the supervisor has ended, if the host has forked meanwhile. */
static bool receive_bytes(host *self, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    if (!self->has_cancelled && pw_request_is_cancelled(self->request))
      self->has_cancelled = send(self->socket, "", 1, MSG_NOSIGNAL) == 1;
    bool may_send_more = is_running(self) && !is_stuck(self);
    ssize_t got = recv(self->socket, (char *)bytes + done, size - done, MSG_DONTWAIT);
    if (got > 0)
      done += (size_t)got;
    else if (got == 0 || errno != EAGAIN || !may_send_more)
      return false;
    else
      poll(&(struct pollfd){self->socket, POLLIN, 0}, 1, TICK_MILLISECONDS);
  }
  return true;
}

static char *receive_answer(host *self, pw_error *error) {
  pw_error_set(error, "the analysis ended without an answer");
  message_head head;
  self->has_started = receive_bytes(self, &head, sizeof head);
  if (!self->has_started || !receive_bytes(self, &head, sizeof head)) return NULL;
  char *text = calloc((size_t)head.size + 1, 1);
  if (!text) {
    pw_error_set(error, PW_OUT_OF_MEMORY_MESSAGE);
  } else if (receive_bytes(self, text, (size_t)head.size)) {
    if (head.kind == MESSAGE_RESULT) return text;
    pw_error_set(error, "%s", text);
  }
  free(text);
  return NULL;
}

/* Once the socket is shut, a supervisor that has started cleans up and ends. */
static void await_end(const host *self) {
  shutdown(self->socket, SHUT_RDWR);
  if (!self->has_started && is_running(self)) kill(self->supervisor, SIGKILL);
  while (waitpid(self->supervisor, NULL, 0) < 0 && errno == EINTR) {
  }
}

/* Returns -1 on failure, with errno set. */
static pid_t fork_supervisor(pw_request *request, int socket) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pid_t id = fork();
  if (id == 0) supervise(request, socket);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return id;
}

char *pw_isolated_run(pw_request *request, pw_error *error) {
  int ends[2] = {-1, -1};
  pid_t id = pw_system_socket_pair(ends) ? fork_supervisor(request, ends[CHILD_END]) : -1;
  if (id < 0) pw_error_set(error, "cannot start a process for the analysis: %s", strerror(errno));
  pw_spawn_close(&ends[CHILD_END]);
  char *result = NULL;
  if (id > 0) {
    host self = {.request = request, .supervisor = id, .socket = ends[HOST_END]};
    result = receive_answer(&self, error);
    await_end(&self);
  }
  pw_spawn_close(&ends[HOST_END]);
  return result;
}
