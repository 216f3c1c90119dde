/* Converts between a decision stack, whose terms are one worker's, and path prefixes and hashes,
 * which mean the same to every worker. */
#ifndef PW_EXPLORE_REPLAY_TRANSFER_H
#define PW_EXPLORE_REPLAY_TRANSFER_H

#include "explore/replay/replayer.h"

/* ---- From the stack ---- */

/* The question at this position with this answer, as a prefix holds it. */
pw_decision pw_replayer_decision(pw_replayer *replayer, size_t position, uint32_t answer);
/* Saves the solver's model, for the prefixes that are made next. */
void pw_replayer_save_model(pw_replayer *replayer);
/* The prefix that leads to the top of the stack, which the caller frees. */
pw_prefix pw_replayer_prefix(pw_replayer *replayer);
/* Extends a hash of the answers before the question with one to it. */
uint64_t pw_replayer_hash(const pw_replayer *replayer, uint64_t hash, const pw_question *question,
                          uint32_t answer);
/* A hash of the whole path, and how many questions the target asked on it. */
uint64_t pw_replayer_signature(const pw_replayer *replayer, uint32_t *length);

/* ---- From the prefix ---- */

/* The constant that the decision compares a term of this sort with. */
pw_term pw_replayer_constant(pw_replayer *replayer, const pw_decision *decision, pw_sort sort);
/* A turn's decision also holds its depth, since a later path may be offered another answer to it.
 */
void pw_replayer_read_turn(const pw_decision *decision, pw_question *question);
/* Moves the model's declared inputs to the values that were saved with the prefix. */
void pw_replayer_suggest_inputs(pw_replayer *replayer);
/* Likewise for a variable that the path has just made; beyond the prefix, it moves to `seed`. */
void pw_replayer_suggest(pw_replayer *replayer, pw_term variable, pw_term seed);

#endif
