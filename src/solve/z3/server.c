#include "solve/z3/server.h"

#include "base/os/spawn.h"
#include "base/system.h"
#include "base/tunables.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
  BLOCK_SIZE = 1 << 16,
  /* How often a wait looks at the budget, and at the server's memory. */
  TICK_MILLISECONDS = 5,

};

/* The sum of every server's `grown`. Like the limit on memory, it belongs to the whole process. */
static atomic_size_t all_grown;

static void set_grown(pw_server *server, size_t grown) {
  all_grown += grown - server->grown;
  server->grown = grown;
}

static bool is_within(pw_server *server, const pw_budget *budget) {
  if (pw_budget_left(budget) <= 0) return false;
  double now = pw_budget_now();
  if (!budget->memory || now < server->next_look) return true;
  server->next_look = now + TICK_MILLISECONDS / 1000.0;
  size_t held = pw_system_memory_of(server->id);
  set_grown(server, held - PW_MIN(held, server->inherited));
  return pw_system_resident_memory() + all_grown <= budget->memory;
}

/* Without a budget it waits for as long as it takes, and so do the functions that call it. */
static bool await(pw_server *server, short event, const pw_budget *budget) {
  do {
    if (budget && !is_within(server, budget)) return false;
  } while (poll(&(struct pollfd){server->socket, event, 0}, 1, budget ? TICK_MILLISECONDS : -1) <=
           0);
  return true;
}

static bool send_bytes(pw_server *server, const void *bytes, size_t size, const pw_budget *budget) {
  for (size_t done = 0; done < size;) {
    ssize_t sent =
        send(server->socket, (const char *)bytes + done, size - done, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0)
      done += (size_t)sent;
    else if (errno != EAGAIN || !await(server, POLLOUT, budget))
      return false;
  }
  return true;
}

/* A message starts with its size. */
static bool send_message(pw_server *server, const pw_text *message, const pw_budget *budget) {
  return send_bytes(server, &message->size, sizeof message->size, budget) &&
         send_bytes(server, message->bytes, message->size, budget);
}

static bool receive_bytes(pw_server *server, void *bytes, size_t size, const pw_budget *budget) {
  for (size_t done = 0; done < size;) {
    ssize_t got = recv(server->socket, (char *)bytes + done, size - done, MSG_DONTWAIT);
    if (got > 0)
      done += (size_t)got;
    else if (got == 0 || errno != EAGAIN || !await(server, POLLIN, budget))
      return false;
  }
  return true;
}

static bool receive_message(pw_server *server, pw_text *message, const pw_budget *budget) {
  size_t size = 0;
  if (!receive_bytes(server, &size, sizeof size, budget)) return false;
  pw_text_clear(message);
  while (message->size < size) {
    char block[BLOCK_SIZE];
    size_t part = PW_MIN(size - message->size, sizeof block);
    if (!receive_bytes(server, block, part, budget)) return false;
    pw_text_append(message, block, part);
  }
  return true;
}

/* Blocks our handlers. A fault still ends the process while its signal is blocked, but abort
 * unblocks SIGABRT, so that handler is removed. */
static void ignore_signals(void) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGTSTP);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  signal(SIGABRT, SIG_DFL);
}

/* The first reply is empty, and says that the server is ready. */
static _Noreturn void serve(pw_server *server, int socket) {
  pw_system_end_with_parent();
  ignore_signals();
  server->socket = pw_spawn_detach(socket);
  void *state = server->prepare();
  pw_text request = {0}, reply = {0};
  while (send_message(server, &reply, NULL) && receive_message(server, &request, NULL)) {
    pw_text_clear(&reply);
    server->answer(state, &request, &reply);
  }
  _exit(0);
}

static bool start(pw_server *server, const pw_budget *budget) {
  int ends[2];
  if (!pw_system_socket_pair(ends)) return false;
  pid_t id = fork();
  if (id == 0) serve(server, ends[1]);
  close(ends[1]);
  if (id < 0) {
    close(ends[0]);
    return false;
  }
  server->id = id;
  server->starter = pthread_self();
  server->socket = ends[0];
  server->inherited = pw_system_memory_of(id);
  pw_budget allowed = *budget;
  allowed.deadline = pw_budget_now() + PW_TUNED(z3_start_seconds);
  return receive_message(server, &(pw_text){0}, &allowed);
}

void pw_server_stop(pw_server *server) {
  if (!server->id) return;
  pw_spawn_finish(server->id, &(pw_completion){0});
  close(server->socket);
  set_grown(server, 0);
  server->id = 0;
}

/* An idle server has nothing to say, so only its end makes the socket readable. */
static bool has_ended(const pw_server *server) {
  return poll(&(struct pollfd){server->socket, POLLIN, 0}, 1, 0) > 0;
}

bool pw_server_ask(pw_server *server, const pw_text *request, const pw_budget *budget,
                   pw_text *reply) {
  if (pw_budget_left(budget) <= 0) return false;
  /* A server ends with the thread that started it, so another thread starts its own. */
  if (server->id && (!pthread_equal(server->starter, pthread_self()) || has_ended(server)))
    pw_server_stop(server);
  double before = pw_budget_now();
  bool is_running = server->id || start(server, budget);
  pw_budget allowed = *budget;
  allowed.deadline += pw_budget_now() - before;
  bool answered = is_running && send_message(server, request, &allowed) &&
                  receive_message(server, reply, &allowed);
  if (!answered || server->grown > PW_TUNED(z3_idle_bytes)) pw_server_stop(server);
  return answered;
}
