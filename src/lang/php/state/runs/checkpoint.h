/* A checkpoint lets the targets of a dispatch share work that lies deep inside calls, such as the
 * boot of a framework's kernel.
 *
 * A snapshot cannot hold the C stack, so it can be taken only between an entry point's statements.
 * But all targets run alike up to the dispatch, and the first statements of a block, its prefix,
 * leave the C stack as they found it. So the first target saves the machine after the costliest
 * prefix, and the others restore that when they come to the block. */
#ifndef PW_LANG_PHP_STATE_RUNS_CHECKPOINT_H
#define PW_LANG_PHP_STATE_RUNS_CHECKPOINT_H

#include "lang/php/machine/machine.h"

/* Statements at the start of a block that is still running. */
typedef struct pw_php_prefix {
  const pw_php_ast *block;
  uint32_t length, depth; /* the latter of calls */
  uint64_t effort;
} pw_php_prefix;

/* At the first dispatch of an entry point: plans a checkpoint after `stack.prefix`, if any. */
void pw_php_plan_checkpoint(pw_php *php);
/* Before each target. Returns how many bytes of values from `frozen` on must stay as they are. */
size_t pw_php_arm_checkpoint(pw_php *php, const char *frozen);
/* For `checkpoint_block`: gets past its prefix, by restoring the checkpoint or else by `execute`.
 * Returns the position of the next statement. */
uint32_t pw_php_pass_checkpoint(pw_php *php, void (*execute)(pw_php *, const pw_php_ast *));
void pw_php_free_checkpoint(pw_php *php);

#endif
