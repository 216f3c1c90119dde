/* A forked copy of this process that answers requests, and can be killed at any moment.
 *
 * It starts with the first request, and again after each one that failed. It keeps no descriptor
 * but standard error, runs none of our signal handlers, and ends with the thread that started it.
 * One thread at a time may use a server. */
#ifndef PW_SOLVE_Z3_SERVER_H
#define PW_SOLVE_Z3_SERVER_H

#include "base/budget.h"
#include "base/text.h"

#include <pthread.h>
#include <sys/types.h>

/* The caller fills in the two functions, and zeroes the rest. They run in the copy, which has no
 * other thread: they may allocate, but must take no lock that our threads use. */
typedef struct pw_server {
  void *(*prepare)(void); /* gives the state for `answer`, outside any request's time */
  void (*answer)(void *state, const pw_text *request, pw_text *reply);

  pid_t id; /* 0 while there is no process */
  pthread_t starter;
  int socket;
  size_t inherited, grown; /* its bytes in memory at the start, and those added since */
  double next_look;        /* when to measure its memory again */
} pw_server;

/* Replaces `reply`. False if the server crashed, or passed the budget's time or memory. What all
 * servers have allocated counts as this process's memory. */
bool pw_server_ask(pw_server *server, const pw_text *request, const pw_budget *budget,
                   pw_text *reply);
void pw_server_stop(pw_server *server);

#endif
