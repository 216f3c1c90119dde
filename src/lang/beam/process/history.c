#include "lang/beam/process/history.h"

#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/map.h"

#include <math.h>

/* How much of a key is hashed. Keys that differ only beyond that count as the same. */
enum { HASHED_DEPTH = 4, HASHED_ELEMENTS = 8, SEARCHED_FRAMES = 32 };

pw_beam_actor *pw_beam_history_actor(pw_beam_history *history, uint32_t actor) {
  while (history->actors.count <= actor) PW_PUSH(history->actors, (pw_beam_actor){0});
  return &history->actors.items[actor];
}

pw_beam_range pw_beam_history_keep(pw_beam_history *history, const pw_beam_value *values,
                                   size_t count) {
  pw_beam_range range = {(uint32_t)history->values.count, (uint32_t)count};
  for (size_t i = 0; i < count; i++) PW_PUSH(history->values, values[i]);
  return range;
}

pw_beam_process *pw_beam_actor_process(const pw_beam *beam, uint32_t actor) {
  return pw_beam_pointers_find(&beam->system->processes,
                               pw_beam_handle(PW_BEAM_KIND_PID, actor - PW_BEAM_FIRST_ACTOR));
}

static void add_sending(pw_beam_history *history, uint32_t receiver, pw_beam_value message) {
  uint32_t value = pw_beam_history_keep(history, &message, 1).first;
  PW_PUSH(history->sendings,
          (pw_beam_sending){receiver, value, pw_beam_current_step(history), PW_BEAM_NO_INDEX});
}

static pw_beam_value identity_of(pw_beam *beam, const pw_beam_process *process) {
  if (process->name) return process->name;
  pw_beam_value call =
      pw_beam_map_get_atom(process->dictionary, PW_BEAM_ATOM(beam, "$initial_call"));
  return call ? call : PW_BEAM_NIL;
}

void pw_beam_history_begin(pw_beam *beam, pw_beam_history *history) {
  history->steps.count = history->accesses.count = history->rivals.count = 0;
  history->sendings.count = history->receipts.count = history->lost_links.count = 0;
  history->values.count = history->actors.count = history->parked.count = history->asleep.count = 0;
  history->flushed.count = 0;
  history->unsought = NULL;
  history->is_in_step = history->is_redundant = history->is_trying = false;
  pw_map_clear(&history->inspected);
  history->last_step = PW_BEAM_NO_INDEX;
  history->streak = history->lingering_timers = 0;
  const pw_beam_pointers *processes = &pw_beam_system_of(beam)->processes;
  history->first_spawned = PW_BEAM_FIRST_ACTOR + (uint32_t)beam->system->pids;
  for (size_t i = 1; i < processes->count; i++) {
    const pw_beam_process *process = processes->items[i];
    if (process->state != PW_BEAM_PROCESS_DEAD)
      pw_beam_history_keep(history, (pw_beam_value[]){process->pid, identity_of(beam, process)}, 2);
  }
  history->residents = (pw_beam_range){0, (uint32_t)history->values.count};
  for (size_t i = 0; i < processes->count; i++) {
    const pw_beam_process *process = processes->items[i];
    for (const pw_beam_message *message = process->mailbox.first; message; message = message->next)
      add_sending(history, pw_beam_actor_number(process), message->value);
  }
  pw_beam_history_actor(history, history->first_spawned - 1);
  pw_beam_vm_of(beam)->collection.history = beam->history = history;
}

void pw_beam_history_free(pw_beam_history *history) {
  PW_RELEASE(history->steps);
  PW_RELEASE(history->accesses);
  PW_RELEASE(history->rivals);
  PW_RELEASE(history->sendings);
  PW_RELEASE(history->receipts);
  PW_RELEASE(history->lost_links);
  PW_RELEASE(history->flushed);
  PW_RELEASE(history->values);
  PW_RELEASE(history->actors);
  PW_RELEASE(history->parked);
  PW_RELEASE(history->asleep);
  pw_map_free(&history->inspected);
}

pw_beam_position pw_beam_history_position(pw_beam *beam) {
  const pw_beam_vm *vm = pw_beam_vm_of(beam);
  const pw_beam_word **frame = vm->stacks.frame, *call = vm->pc;
  pw_beam_position position = {.instruction = vm->pc, .line = vm->line};
  if (frame > vm->stacks.frames && frame[-1] == vm->pc) frame--;
  for (const pw_beam_word **outer = frame; outer > vm->stacks.frames && !position.caller;) {
    const pw_beam_origin *origin = pw_beam_origin_of(*--outer);
    if (!origin || origin->function->name.module != PW_BEAM_ATOM(beam, "erlang"))
      position.caller = *outer;
  }
  for (int i = 0; i < SEARCHED_FRAMES && frame > vm->stacks.frames; i++) {
    if (pw_beam_origin_is_users(pw_beam_origin_of(call))) break;
    call = *--frame;
  }
  if (!pw_beam_origin_is_users(pw_beam_origin_of(call))) return position;
  position.line = pw_beam_origin_of(call);
  position.entry = call == vm->pc ? NULL : call;
  return position;
}

/* ---- Accesses ---- */

/* An integer and a float that are == have one hash, as they are one key of an ordered set. */
static uint64_t hash_number(double number) {
  return pw_hash_mix(1, fabs(number) < 0x1p50 ? (uint64_t)(int64_t)number : 0) | 1;
}

/* 0 if the value depends on the input. */
static uint64_t hash_value(pw_beam *beam, pw_beam_value value, int depth) {
  if (!depth) return 1;
  value = pw_beam_peek(value);
  if (pw_beam_is_lazy(value) || pw_beam_is_term(value)) return 0;
  if (pw_beam_is_small(value)) return hash_number((double)pw_beam_small_number(value));
  if (pw_beam_is_immediate(value)) return pw_hash_mix(2, value) | 1;
  pw_beam_value pair[2];
  const pw_beam_value *parts = pair;
  size_t count = 0;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER: return hash_number(INFINITY);
  case PW_BEAM_KIND_FLOAT:
    return hash_number(((const pw_beam_float *)pw_beam_pointer_of(value))->number);
  case PW_BEAM_KIND_BITS: {
    const uint8_t *bytes = pw_beam_bits_concrete_bytes(beam, pw_beam_as_bits(value));
    return bytes ? pw_hash_bytes(bytes, (size_t)pw_beam_as_bits(value)->size / 8) | 1 : 0;
  }
  case PW_BEAM_KIND_CONS:
    pair[count++] = pw_beam_as_cons(value)->head;
    pair[count++] = pw_beam_as_cons(value)->tail;
    break;
  case PW_BEAM_KIND_TUPLE:
    parts = pw_beam_as_tuple(value)->elements;
    count = PW_MIN(pw_beam_as_tuple(value)->box.size, HASHED_ELEMENTS);
    break;
  default: break;
  }
  uint64_t hash = pw_beam_kind_of(value);
  for (size_t i = 0; i < count; i++) {
    uint64_t part = hash_value(beam, parts[i], depth - 1);
    if (!part) return 0;
    hash = pw_hash_mix(hash, part);
  }
  return hash | 1;
}

static uint32_t number_of(pw_beam *beam, pw_beam_value value) {
  return value ? (uint32_t)hash_value(beam, value, HASHED_DEPTH) : 0;
}

void pw_beam_history_touch(pw_beam *beam, pw_beam_shared kind, pw_use use, pw_beam_value object,
                           pw_beam_value key) {
  pw_beam_history *history = beam->history;
  if (!history->is_in_step) return;
  pw_shared_access added = {number_of(beam, object), number_of(beam, key), kind, use};
  pw_beam_range *accesses = &PW_LAST(history->steps).accesses;
  for (uint32_t i = 0; i < PW_MIN(accesses->count, PW_FOOTPRINT_SIZE); i++) {
    pw_shared_access *old = &history->accesses.items[accesses->first + i];
    if (old->kind != kind || old->object != added.object || old->key != added.key) continue;
    if (old->use != use) old->use = PW_USE_WRITE;
    return;
  }
  PW_PUSH(history->accesses, added);
  accesses->count++;
}

/* ---- Messages ---- */

void pw_beam_history_send(pw_beam *beam, const pw_beam_process *receiver, pw_beam_value message) {
  add_sending(beam->history, pw_beam_actor_number(receiver), message);
  PW_BEAM_TOUCH(beam, MAILBOX, WRITE, receiver->pid);
  /* Had it come before a signal that killed the receiver, that might have acted on it. */
  PW_BEAM_TOUCH(beam, KILL, READ, receiver->pid);
}

/* Of two messages that are the same word, a receive takes the older. */
static uint32_t find_sending(pw_beam_history *history, uint32_t receiver, pw_beam_value message) {
  uint32_t *untaken = &history->actors.items[receiver].untaken;
  for (uint32_t i = *untaken;; i++) {
    assert(i < history->sendings.count);
    const pw_beam_sending *sending = &history->sendings.items[i];
    bool is_there = sending->receiver == receiver && sending->receipt == PW_BEAM_NO_INDEX;
    if (is_there && history->values.items[sending->value] == message) return i;
    if (!is_there && i == *untaken) ++*untaken;
  }
}

void pw_beam_history_receive(pw_beam *beam, pw_beam_value message) {
  pw_beam_history *history = beam->history;
  uint32_t receiver = pw_beam_actor_number(beam->system->running);
  pw_beam_actor *actor = pw_beam_history_actor(history, receiver);
  pw_beam_receipt receipt = actor->receipt;
  actor->is_receiving = false;
  receipt.receiver = receiver;
  receipt.step = pw_beam_current_step(history);
  receipt.sending = message ? find_sending(history, receiver, message) : PW_BEAM_NO_INDEX;
  if (message) history->sendings.items[receipt.sending].receipt = (uint32_t)history->receipts.count;
  PW_PUSH(history->receipts, receipt);
}

void pw_beam_history_flush_monitor(pw_beam *beam, const pw_beam_referent *monitor) {
  pw_beam_history *history = beam->history;
  pw_beam_range values = pw_beam_history_keep(
      history, (pw_beam_value[]){monitor->tag, monitor->reference, monitor->item}, 3);
  PW_PUSH(history->flushed,
          (pw_beam_flushed_monitor){
              PW_BEAM_FIRST_ACTOR + (uint32_t)pw_beam_handle_number(monitor->target),
              pw_beam_actor_number(monitor->owner), (uint32_t)history->receipts.count, values});
}

void pw_beam_history_flush_message(pw_beam *beam, pw_beam_value message) {
  pw_beam_history *history = beam->history;
  uint32_t sending = find_sending(history, pw_beam_actor_number(beam->system->running), message);
  history->sendings.items[sending].receipt = (uint32_t)history->receipts.count;
}

void pw_beam_history_report_flushed(pw_beam *beam, const pw_beam_process *dead) {
  pw_beam_history *history = beam->history;
  for (size_t i = 0; i < history->flushed.count; i++) {
    const pw_beam_flushed_monitor *monitor = &history->flushed.items[i];
    if (monitor->target != pw_beam_actor_number(dead)) continue;
    const pw_beam_value *parts = &history->values.items[monitor->values.first];
    PW_BEAM_TOUCH(beam, REFERENT, UPDATE, parts[1]);
    pw_beam_history_send(beam, pw_beam_actor_process(beam, monitor->owner),
                         PW_BEAM_TUPLE(beam->heap, parts[0], parts[1],
                                       PW_BEAM_ATOM(beam, "process"), parts[2], dead->reason));
    PW_LAST(history->sendings).receipt = monitor->receipts;
  }
}

void pw_beam_history_inspect(pw_beam *beam, const pw_beam_process *process, pw_beam_value item) {
  if (process->service) return;
  const char *name = pw_beam_atom_text(beam, item);
  bool is_own = process == beam->system->running;
  if (is_own && pw_beam_words_have("messages message_queue_len", name)) {
    pw_map_at(&beam->history->inspected, number_of(beam, process->pid));
    PW_BEAM_TOUCH(beam, MAILBOX, WRITE, process->pid);
  } else if (pw_beam_words_have("monitors monitored_by", name) ||
             (!is_own &&
              pw_beam_words_have("messages message_queue_len dictionary label status current_*",
                                 name))) {
    beam->history->unsought = name;
    beam->history->unsought_place = pw_beam_place(beam);
  } else {
    pw_beam_history_touch(beam, PW_BEAM_SHARED_PROCESS, PW_USE_READ, process->pid, item);
  }
}

void pw_beam_history_start_timer(pw_beam *beam, pw_beam_timer *timer) {
  pw_beam_value delay = pw_beam_number_subtract(beam, timer->deadline, beam->system->clock.now);
  timer->step = pw_beam_current_step(beam->history);
  timer->is_near = pw_beam_compare_less(beam, delay, pw_beam_small(PW_BEAM_NEAR_MILLISECONDS));
  if (!timer->is_near) return;
  PW_BEAM_TOUCH(beam, CLOCK, READ, PW_BEAM_NO_VALUE);
  /* Only one that has started can fire before another starts, and so overtake it. */
  PW_BEAM_TOUCH(beam, TIMERS, WRITE, PW_BEAM_NO_VALUE);
}
