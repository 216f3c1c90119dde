#include "lang/php/eval/call/shutdown.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/convert.h"
#include "lang/php/eval/call/buffer.h"
#include "lang/php/eval/call/destructor.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/log.h"
#include "lang/php/state/output.h"
#include "lang/php/state/runs/session.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

static void run_shutdown(pw_php *php) {
  pw_php_world *world = php->world;
  if (php->stack.is_ending) return;
  php->stack.is_ending = true;
  uint32_t catchers = php->joins.catchers;
  php->joins.catchers = 0;
  /* One may register another. */
  for (pw_php_entry entry = {0};
       !php->limits.is_cut &&
       pw_php_array_next(php, pw_php_to_array(php, pw_php_get(php, &world->hooks.shutdown)),
                         &entry);) {
    pw_php_value call = pw_php_to_array(php, entry.value);
    pw_php_value both[] = {pw_php_array_get(php, call, pw_php_int(php, 0)),
                           pw_php_array_get(php, call, pw_php_int(php, 1))};
    pw_php_invoke_if(php, entry.present, pw_php_c_string(php, "call_user_func_array"), both, 2);
  }
  pw_php_destroy_all(php);
  if (pw_php_alive(php)) pw_php_store_session(php);
  bool has_handlers = false;
  for (unsigned i = 0; i < PW_PHP_MAX_BUFFERS; i++)
    has_handlers |= world->output.handlers[i].value != pw_php_null;
  for (unsigned i = 0;
       has_handlers && i < PW_PHP_MAX_BUFFERS && world->output.depth.value != pw_php_int(php, 0);
       i++)
    pw_php_use_buffer(php, PW_PHP_BUFFER_FLUSHES | PW_PHP_BUFFER_CLOSES);
  php->joins.catchers = catchers;
  php->stack.is_ending = false;
}

void pw_php_exit(pw_php *php) {
  if (pw_php_alive(php)) run_shutdown(php);
  pw_php_end_page(php);
}

pw_php_value pw_php_finish_page(pw_php *php) {
  if (pw_php_alive(php)) run_shutdown(php);
  return php->world->output.text.value;
}
