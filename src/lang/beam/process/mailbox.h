/* A process's messages, oldest first, with the cursor of a selective receive. */
#ifndef PW_LANG_BEAM_PROCESS_MAILBOX_H
#define PW_LANG_BEAM_PROCESS_MAILBOX_H

#include "lang/beam/value/value.h"

#include <assert.h>

typedef struct pw_beam_message {
  pw_beam_value value;
  struct pw_beam_message *next;
} pw_beam_message;

/* It points into itself, so it must not be moved. */
typedef struct pw_beam_mailbox {
  pw_beam_message *first;
  pw_beam_message **cursor; /* the link to the message that a receive looks at next */
  pw_beam_message **end;    /* the link after the last message */
  size_t count;
} pw_beam_mailbox;

static inline void pw_beam_mailbox_init(pw_beam_mailbox *mailbox) {
  *mailbox = (pw_beam_mailbox){.cursor = &mailbox->first, .end = &mailbox->first};
}

static inline void pw_beam_mailbox_rewind(pw_beam_mailbox *mailbox) {
  mailbox->cursor = &mailbox->first;
}

static inline void pw_beam_mailbox_append(pw_arena *heap, pw_beam_mailbox *mailbox,
                                          pw_beam_value value) {
  assert(value && !*mailbox->end && !mailbox->first == !mailbox->count);
  pw_beam_message *message = pw_beam_allocate(heap, sizeof *message);
  *message = (pw_beam_message){value, NULL};
  *mailbox->end = message;
  mailbox->end = &message->next;
  mailbox->count++;
}

/* Removes the message that a link of the mailbox points to, and rewinds the cursor. */
static inline void pw_beam_mailbox_remove(pw_beam_mailbox *mailbox, pw_beam_message **link) {
  assert(*link && mailbox->count && !(*link)->next == (mailbox->end == &(*link)->next));
  pw_beam_message *removed = *link;
  *link = removed->next;
  removed->next = NULL; /* or one stale pointer would keep every later message */
  if (!*link) mailbox->end = link;
  mailbox->count--;
  pw_beam_mailbox_rewind(mailbox);
}

#endif
