#include "fuzz/flips.h"

#include "base/tunables.h"
#include "explore/target/variables.h"

typedef enum motive { NO_MOTIVE, UNCOVERED, CHECK, UNCOUNTED, ROADBLOCK, CHECKSUM } motive;

/* What has become of one flip. It is a value in the campaign's `attempts`. */
typedef union attempt {
  uint64_t bits;
  struct {
    uint32_t meetings; /* traces that could have tried it */
    uint16_t tries;
    bool is_done;
    uint8_t timeouts;
  };
} attempt;

typedef struct flip {
  uint64_t key;
  size_t position;
  uint32_t repeats; /* how often the trace has asked it so far */
  motive motive;
  attempt before;
} flip;

typedef struct solving {
  pw_tracer *tracer;
  pw_executor *executor;
  PW_VECTOR(flip) flips;
  PW_VECTOR(pw_term) originals; /* pairs of a variable and the seed's value */
  pw_sequels *sequels;
  pw_text solved;
} solving;

/* ---- Choosing ---- */

/* The refusal of one case of a switch is no edge, but it is the way to the others. */
static motive motive_of(const pw_campaign *campaign, const pw_question *question) {
  if (question->kind == PW_QUESTION_CHECK) return question->answer ? CHECK : NO_MOTIVE;
  uint32_t location = (uint32_t)question->site;
  const uint64_t *first =
      question->kind == PW_QUESTION_BRANCH ? pw_map_find(&campaign->questions, location) : NULL;
  if (!first) return UNCOUNTED;
  const pw_instrumentation *counted = campaign->corpus.counted;
  bool has_edge = false, has_uncovered = false;
  pw_origin origin = PW_ORIGIN_NONE;
  for (size_t at = *first - 1;
       at < counted->edges.count && counted->edges.items[at].branch == *first - 1; at++) {
    const pw_counted_edge *edge = &counted->edges.items[at];
    has_uncovered |= !campaign->corpus.origins[at];
    if (edge->location != location || edge->answer == (question->answer != 0)) continue;
    has_edge = true;
    if (!origin) origin = campaign->corpus.origins[at];
  }
  if (has_edge ? !origin : has_uncovered) return UNCOVERED;
  return origin == PW_ORIGIN_SUBSTITUTION || origin == PW_ORIGIN_REPAIR ||
                 origin == PW_ORIGIN_SOLVER
             ? ROADBLOCK
             : NO_MOTIVE;
}

static bool fails_checksum(const pw_executor *executor, const pw_question *question) {
  return question->kind == PW_QUESTION_BRANCH &&
         (pw_term_op(executor->terms, question->condition) == PW_OP_NOT) == question->answer &&
         pw_solver_is_checksum(executor->solver, question->condition);
}

static bool is_repeated(motive why) { return why == UNCOUNTED || why == ROADBLOCK; }

static uint64_t key_of(const pw_question *question, bool answer, uint64_t repeats) {
  return pw_hash_mix(question->site, PW_MIN(repeats, PW_TUNED(flip_most_repeats)) << 1 | answer);
}

/* Where a trace asks one question many times, a random one of them is flipped. */
static void list_flips(solving *self, size_t from, pw_random *random) {
  pw_campaign *campaign = self->tracer->campaign;
  const pw_decision_stack *stack = &self->tracer->replayer.stack;
  pw_map listed = {0}, asked = {0};
  for (size_t i = 0; i < stack->count; i++) {
    const pw_question *question = &stack->items[i];
    if (!pw_question_is_open(question) || question->kind == PW_QUESTION_CHOICE) continue;
    uint64_t repeats = (*pw_map_at(&asked, question->site))++;
    motive why = motive_of(campaign, question);
    if (why == UNCOUNTED)
      *pw_map_at(&campaign->attempts, key_of(question, question->answer, repeats)) |=
          (attempt){.is_done = true}.bits;
    if (fails_checksum(self->executor, question)) why = CHECKSUM;
    if (!why || i < from) continue;
    uint64_t key = key_of(question, !question->answer, is_repeated(why) ? repeats : 0);
    uint64_t *number = pw_map_at(&listed, key);
    if (!*number) {
      PW_PUSH(self->flips, (flip){.key = key, .motive = why});
      *number = self->flips.count;
    }
    flip *chosen = &self->flips.items[*number - 1];
    if (!pw_random_below(random, ++chosen->repeats)) chosen->position = i;
  }
  pw_map_free(&listed);
  pw_map_free(&asked);
}

static bool is_due(pw_campaign *campaign, flip *candidate, bool is_rarest) {
  /* Each seed may cover something else behind its checksum, and mending one costs little. */
  if (candidate->motive == CHECKSUM) return true;
  uint64_t *bits = pw_map_at(&campaign->attempts, candidate->key);
  attempt now = candidate->before = (attempt){*bits};
  uint64_t wait =
      is_rarest && !now.timeouts ? 0 : (uint64_t)now.tries * now.tries << 2 * now.timeouts;
  bool is_tried = !now.is_done && now.meetings++ >= wait;
  now.tries += is_tried && now.tries < UINT16_MAX;
  *bits = now.bits;
  return is_tried;
}

/* The edge left to flip that the fewest traces have met, and how many have; or NULL. */
static const flip *find_rarest(const solving *self, uint32_t *meetings) {
  const flip *rarest = NULL;
  *meetings = UINT32_MAX;
  for (const flip *at = self->flips.items; at < self->flips.items + self->flips.count; at++) {
    attempt so_far = {*pw_map_at(&self->tracer->campaign->attempts, at->key)};
    uint64_t count = ((uint64_t)so_far.meetings + 1) << 2 * so_far.timeouts;
    if (so_far.is_done || at->motive == CHECK || at->motive == CHECKSUM || count >= *meetings)
      continue;
    *meetings = (uint32_t)count;
    rarest = at;
  }
  return rarest;
}

static int deepest_first(const void *left, const void *right) {
  size_t a = ((const flip *)left)->position, b = ((const flip *)right)->position;
  return (a < b) - (a > b);
}

static uint32_t choose_flips(solving *self, size_t from, pw_random *random) {
  pw_campaign *campaign = self->tracer->campaign;
  pthread_mutex_lock(&campaign->lock);
  list_flips(self, from, random);
  uint32_t meetings;
  const flip *rarest = find_rarest(self, &meetings);
  size_t count = 0;
  for (size_t i = 0; i < self->flips.count; i++)
    if (is_due(campaign, &self->flips.items[i], &self->flips.items[i] == rarest))
      self->flips.items[count++] = self->flips.items[i];
  self->flips.count = count;
  pthread_mutex_unlock(&campaign->lock);
  if (count) qsort(self->flips.items, count, sizeof(flip), deepest_first);
  return meetings;
}

/* ---- Solving ---- */

static void note_original(solving *self, pw_term variable) {
  PW_PUSH(self->originals, variable);
  PW_PUSH(self->originals, pw_solver_value(self->executor->solver, variable));
}

static void note_originals(solving *self) {
  const pw_inputs *inputs = &self->tracer->shape;
  for (uint32_t group = 0; group < inputs->count; group++)
    for (uint32_t i = 0; i < inputs->items[group].count; i++)
      note_original(self,
                    pw_term_variable(self->executor->terms, inputs->items[group].sort, group, i));
  for (size_t i = 0; i < self->executor->fresh.count; i++)
    note_original(self, self->executor->fresh.items[i].variable);
}

/* Otherwise each case would carry the changes of those before it. The seed satisfies all that the
 * solver still holds. */
static void restore_model(solving *self) {
  pw_solver *solver = self->executor->solver;
  size_t mark = pw_solver_mark(solver);
  for (size_t i = 0; i < self->originals.count; i += 2) {
    pw_term variable = self->originals.items[i], value = self->originals.items[i + 1];
    if (pw_solver_value(solver, variable) != value)
      pw_solver_add(solver, pw_variables_same(self->executor->terms, variable, value));
  }
  pw_solver_undo(solver, mark);
}

static void hand_on(solving *self, const flip *flipped) {
  pw_campaign *campaign = self->tracer->campaign;
  pw_text_clear(&self->solved);
  pw_tracer_read(self->tracer, &self->solved);
  pw_span input = pw_span_of(&self->solved);
  pw_campaign_offer(campaign, input, PW_ORIGIN_SOLVER);
  if (flipped->motive == CHECK) pw_campaign_add_failure(campaign, input, PW_END_NONE);
  /* What another value of a number leads to shows in the counters. */
  bool is_branch = self->tracer->replayer.stack.items[flipped->position].kind == PW_QUESTION_BRANCH;
  if (flipped->motive != UNCOUNTED || !is_branch ||
      self->sequels->count >= PW_TUNED(flip_most_sequels))
    return;
  PW_PUSH(*self->sequels, (pw_sequel){.position = flipped->position + 1});
  pw_text_append(&PW_LAST(*self->sequels).input, input.bytes, input.size);
}

/* Only a flip that the cheap layers have given up on is put to Z3. */
static pw_answer solve(solving *self, const flip *tried, size_t mark) {
  pw_solver *solver = self->executor->solver;
  const pw_question *question = &self->tracer->replayer.stack.items[tried->position];
  pw_solver_undo(solver, mark);
  pw_solver_settings(solver)->query_seconds = PW_TUNED(flip_query_seconds) * tried->before.timeouts;
  pw_answer answer = pw_replayer_impose(&self->tracer->replayer, question, !question->answer);
  if (answer != PW_SAT) return answer;
  hand_on(self, tried);
  pw_solver_undo(solver, mark);
  pw_solver_settings(solver)->query_seconds = 0;
  restore_model(self);
  return answer;
}

static void record(pw_campaign *campaign, const flip *tried, pw_answer answer) {
  enum { MOST_TIMEOUTS = 12 };
  pthread_mutex_lock(&campaign->lock);
  uint64_t *bits = pw_map_at(&campaign->attempts, tried->key);
  attempt now = {*bits};
  now.is_done |= answer == PW_SAT && tried->motive != UNCOVERED;
  now.timeouts += answer == PW_UNKNOWN && now.timeouts < MOST_TIMEOUTS;
  *bits = now.bits;
  pthread_mutex_unlock(&campaign->lock);
}

/* An edge that no path can take gets them ever more seldom. */
static bool needs_detours(const flip *refused) {
  return refused->motive != CHECKSUM && !(refused->before.tries & (refused->before.tries - 1));
}

uint32_t pw_flips_solve(pw_tracer *tracer, size_t position, pw_random *random, pw_sequels *sequels,
                        pw_detours *detours) {
  solving self = {.tracer = tracer, .executor = tracer->replayer.executor, .sequels = sequels};
  const pw_question *stack = tracer->replayer.stack.items;
  uint32_t meetings = choose_flips(&self, position, random);
  if (self.flips.count) note_originals(&self);
  size_t refused = 0;
  for (size_t i = 0; i < self.flips.count && pw_budget_left(&self.executor->budget) > 0; i++) {
    flip tried = self.flips.items[i];
    pw_answer answer = solve(&self, &tried, stack[tried.position].mark);
    record(tracer->campaign, &tried, answer);
    if (answer == PW_UNSAT && needs_detours(&tried))
      pw_detours_add(detours, tracer, tried.position);
    if (answer != PW_SAT && tried.motive == UNCOVERED) self.flips.items[refused++] = tried;
  }
  /* Optimistic solving: the path's other constraints may be stricter than the edge needs. */
  for (size_t i = 0;
       PW_TUNED(flip_optimistically) && i < refused && pw_budget_left(&self.executor->budget) > 0;
       i++)
    solve(&self, &self.flips.items[i], stack[0].mark);
  PW_RELEASE(self.flips);
  PW_RELEASE(self.originals);
  pw_text_free(&self.solved);
  return meetings;
}

void pw_sequels_free(pw_sequels *sequels) {
  while (sequels->count) pw_text_free(&PW_POP(*sequels).input);
  PW_RELEASE(*sequels);
}
