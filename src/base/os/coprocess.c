#include "base/os/coprocess.h"

#include "base/os/spawn.h"
#include "base/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INPUT, PRINTED, REQUESTS, REPLIES, PIPE_COUNT };
enum { READ_END, WRITE_END };
enum { POLL_MILLISECONDS = 20, BLOCK_SIZE = 1 << 16, LENGTH_SIZE = 4, LAST_WORDS = 400 };

struct pw_coprocess {
  pid_t id; /* 0 once it has been reaped */
  int pipes[PIPE_COUNT][2];
  pw_text outgoing, incoming;
  size_t sent;
  double next_look; /* at its memory */
  pw_text printed;  /* the end of what it has printed during this request */
};

pw_coprocess *pw_coprocess_start(const pw_command *command, pw_error *error) {
  pw_coprocess *self = pw_memory_new(1, sizeof *self);
  memset(self->pipes, -1, sizeof self->pipes);
  bool has_pipes = true;
  for (int i = 0; i < PIPE_COUNT && has_pipes; i++)
    has_pipes = pw_system_pipe(self->pipes[i]) ||
                pw_error_set(error, "cannot run %s: %s", command->arguments[0], strerror(errno));
  pw_spawn spawn = {.command = command,
                    .streams = {self->pipes[INPUT][READ_END], self->pipes[PRINTED][WRITE_END],
                                self->pipes[PRINTED][WRITE_END], self->pipes[REQUESTS][READ_END],
                                self->pipes[REPLIES][WRITE_END]},
                    .stream_count = PW_SPAWN_STREAMS,
                    .outlives_thread = true};
  if (has_pipes) self->id = pw_spawn_start(&spawn, error);
  if (!self->id) {
    pw_coprocess_free(self);
    return NULL;
  }
  /* Our copy of the requests' read end stays open, so that writing can never raise SIGPIPE. */
  pw_spawn_close(&self->pipes[INPUT][WRITE_END]);
  pw_spawn_close(&self->pipes[PRINTED][WRITE_END]);
  pw_spawn_close(&self->pipes[REPLIES][WRITE_END]);
  fcntl(self->pipes[REQUESTS][WRITE_END], F_SETFL, O_NONBLOCK);
  return self;
}

static void receive(int *descriptor, pw_text *text) {
  char block[BLOCK_SIZE];
  ssize_t size = read(*descriptor, block, sizeof block);
  if (size > 0)
    pw_text_append(text, block, (size_t)size);
  else if (size == 0 || errno != EINTR)
    pw_spawn_close(descriptor);
}

static void keep_last_words(pw_text *printed) {
  if (printed->size <= LAST_WORDS) return;
  memmove(printed->bytes, printed->bytes + printed->size - LAST_WORDS, LAST_WORDS + 1);
  printed->size = LAST_WORDS;
}

static void exchange(pw_coprocess *self) {
  size_t unsent = self->outgoing.size - self->sent;
  struct pollfd streams[] = {{unsent ? self->pipes[REQUESTS][WRITE_END] : -1, POLLOUT, 0},
                             {self->pipes[PRINTED][READ_END], POLLIN, 0},
                             {self->pipes[REPLIES][READ_END], POLLIN, 0}};
  if (poll(streams, PW_COUNT(streams), POLL_MILLISECONDS) <= 0) return;
  if (streams[0].revents) {
    ssize_t sent = write(streams[0].fd, self->outgoing.bytes + self->sent, unsent);
    if (sent > 0) self->sent += (size_t)sent;
  }
  if (streams[1].revents) receive(&self->pipes[PRINTED][READ_END], &self->printed);
  if (streams[2].revents) receive(&self->pipes[REPLIES][READ_END], &self->incoming);
  keep_last_words(&self->printed);
}

static bool has_reply(const pw_coprocess *self) {
  if (self->incoming.size < LENGTH_SIZE) return false;
  size_t length = 0;
  for (int i = 0; i < LENGTH_SIZE; i++) length = length << 8 | (uint8_t)self->incoming.bytes[i];
  return self->incoming.size - LENGTH_SIZE >= length;
}

static bool fail(pw_coprocess *self, pw_completion *end, pw_error *error) {
  bool has_ended = !end->timed_out && !end->too_large;
  if (has_ended) exchange(self);
  pw_spawn_finish(self->id, end);
  self->id = 0;
  if (!has_ended) pw_text_clear(&self->printed);
  for (size_t i = 0; i < self->printed.size; i++)
    if (iscntrl((unsigned char)self->printed.bytes[i])) self->printed.bytes[i] = ' ';
  pw_error ending = pw_process_ending(end);
  return pw_error_set(error, "%s%s%s", ending.message, self->printed.size ? ": " : "",
                      pw_text_string(&self->printed));
}

bool pw_coprocess_ask(pw_coprocess *child, const pw_text *request, const pw_budget *budget,
                      pw_text *reply, pw_error *error) {
  pw_text_clear(&child->outgoing);
  pw_text_clear(&child->incoming);
  pw_text_clear(&child->printed);
  child->sent = 0;
  for (int i = LENGTH_SIZE - 1; i >= 0; i--)
    pw_text_append(&child->outgoing, &(uint8_t){(uint8_t)(request->size >> 8 * i)}, 1);
  pw_text_append(&child->outgoing, pw_text_string(request), request->size);
  while (!has_reply(child)) {
    pw_completion end = {.status = -1};
    if (child->pipes[REPLIES][READ_END] < 0) return fail(child, &end, error);
    end.timed_out = pw_budget_left(budget) <= 0;
    end.too_large = pw_spawn_is_too_large(child->id, budget, &child->next_look);
    if (end.timed_out || end.too_large) return fail(child, &end, error);
    exchange(child);
  }
  pw_text_clear(reply);
  pw_text_append(reply, child->incoming.bytes + LENGTH_SIZE, child->incoming.size - LENGTH_SIZE);
  return true;
}

void pw_coprocess_free(pw_coprocess *child) {
  if (!child) return;
  if (child->id) pw_spawn_finish(child->id, &(pw_completion){0});
  for (int i = 0; i < PIPE_COUNT; i++) {
    pw_spawn_close(&child->pipes[i][READ_END]);
    pw_spawn_close(&child->pipes[i][WRITE_END]);
  }
  pw_text_free(&child->outgoing);
  pw_text_free(&child->incoming);
  pw_text_free(&child->printed);
  free(child);
}
